// @ts-check
// The what-if: sliders, and the bars and waterfalls that follow them.
/* global host, choices, all, one, copy, readJSON */
/* exported startSliders, reset */

/**
 * @typedef {object} Effect What one feature adds to the traits.
 * @property {string} title
 * @property {number[][]} points for each stop of its slider, ten-thousandths of a point for each trait
 * @property {string[]} labels each stop's value in words
 * @property {number[]} places each stop's place across the chart, from 0 to 1
 * @property {number} own the stop that stands for the code as it is
 */

/** @type {Record<string, Effect>} */
let effects = {};
/** @type {Map<string, number>} the stop of each slider that was moved */
let stops = new Map();

/** @type {(element: HTMLElement, name: string) => number} */
const figure = (element, name) => Number(element.dataset[name]);

/** @type {(points: number, decimals: number) => string} */
function signed(points, decimals) {
  const size = Math.abs(points).toFixed(decimals);
  return (Number(size) === 0 ? "" : points < 0 ? "−" : "+") + size;
}

/** @type {(points: number) => number} */
const hundredths = (points) => (Math.sign(points) * Math.round(100 * Math.abs(points))) / 100;

/** @type {(points: number) => string} */
const side = (points) => (Math.abs(points) < 0.005 ? "" : points < 0 ? "less" : "more");

/** @type {(element: HTMLElement, points: number) => void} */
function showPoints(element, points) {
  element.textContent = signed(points, 2);
  for (const name of ["more", "less"]) element.classList.toggle(name, name === side(points));
}

/** @type {(element: HTMLElement, shares: Record<string, number>) => void} */
function place(element, shares) {
  for (const [name, share] of Object.entries(shares)) element.setAttribute(name, `${100 * share}%`);
}

/** @type {(id: string, trait: number, stop?: number) => number} */
const pointsAt = (id, trait, stop = stops.get(id) ?? effects[id].own) => effects[id].points[stop][trait] / 1e4;
/** @type {(id: string, trait: number) => number} */
const shiftOf = (id, trait) => (stops.has(id) ? pointsAt(id, trait) - pointsAt(id, trait, effects[id].own) : 0);

/** @type {(row: HTMLElement, shift: number) => void} */
function drawTrait(row, shift) {
  const [low, score, high] = ["low", "score", "high"].map((name) => figure(row, name) + shift);
  const scale = one(".traits");
  const [from, to] = [figure(scale, "from"), figure(scale, "to")];
  /** @type {(value: number) => number} */
  const at = (value) => Math.min(1, Math.max(0, (value - from) / (to - from)));
  place(one(".range", row), { x: at(low), width: at(high) - at(low) });
  place(one(".own", row), { cx: at(score) });
  place(one(".low", row), { x: at(low) });
  place(one(".high", row), { x: at(high) });
  const decimals = one(".low", row).textContent?.includes(".") ? 1 : 0;
  const texts = {
    low: low.toFixed(decimals),
    total: signed(hundredths(score - figure(row, "average")), 2),
    high: high.toFixed(decimals),
    difference: signed(score - figure(row, "average"), 1),
  };
  for (const [name, text] of Object.entries(texts)) {
    for (const element of all(`[data-trait="${row.dataset.trait}"] [data-shows="${name}"]`)) element.textContent = text;
  }
}

/**
 * A slider's feature that lies among the lesser ones gets a step of its own.
 * @type {(chart: HTMLElement, trait: number) => void}
 */
function addMovedSteps(chart, trait) {
  const rest = one(".rest", chart);
  for (const step of all(".extra", chart)) step.remove();
  for (const id of stops.keys()) {
    if (one(`[data-step="${id}"]`, chart)) continue;
    const step = copy(rest);
    step.className = "step extra";
    step.dataset.step = id;
    step.dataset.points = String(pointsAt(id, trait, effects[id].own));
    rest.before(step);
  }
}

/** @type {(chart: HTMLElement, trait: number, row: HTMLElement, score: number) => void} */
function drawWaterfall(chart, trait, row, score) {
  const [baseline, average] = [figure(row, "baseline"), figure(row, "average")];
  addMovedSteps(chart, trait);
  const steps = all(".step[data-points]", chart);
  const path = [baseline];
  for (const [i, step] of steps.entries()) {
    const id = step.dataset.step;
    path.push(step.matches(".rest") ? score : path[i] + figure(step, "points") + (id ? shiftOf(id, trait) : 0));
    if (!id) continue;
    step.classList.toggle("moved", stops.has(id));
    one(":first-child", step).textContent = stops.has(id) ? effects[id].title : String(step.dataset.label);
  }
  const from = Math.min(figure(chart, "from"), ...path);
  const to = Math.max(figure(chart, "to"), ...path);
  const shares = path.map((value) => (value - from) / (to - from));
  // The last step takes up the rounding, so that the figures add up as they are shown.
  let rest = hundredths(score - average) - hundredths(baseline - average);
  for (const [i, step] of steps.entries()) {
    const [start, end] = [shares[i], shares[i + 1]];
    const points = step.matches(".rest") ? rest : hundredths(path[i + 1] - path[i]);
    rest -= points;
    place(one("rect", step), { x: Math.min(start, end), width: Math.abs(end - start) });
    place(one("line", step), { x1: end, x2: end });
    showPoints(one(".points", step), points);
    one("rect", step).setAttribute("class", side(points));
  }
  place(one(".average", chart), { x1: shares[0], x2: shares[0] });
  place(one(".own", chart), { cx: shares[steps.length] });
}

/** @type {(row: HTMLElement, trait: number) => void} */
function drawHabit(row, trait) {
  const id = String(row.dataset.habit);
  const effect = effects[id];
  if (!effect) return;
  showPoints(one(".effect", row), pointsAt(id, trait));
  const slider = row.querySelector("input");
  if (!slider) return;
  const moved = stops.has(id);
  const stop = stops.get(id) ?? effect.own;
  row.classList.toggle("moved", moved);
  slider.valueAsNumber = stop;
  slider.setAttribute("aria-valuetext", effect.labels[stop]);
  one(".measured", row).hidden = moved;
  one(".supposed", row).textContent = moved ? `${effect.labels[effect.own]} → ${effect.labels[stop]}` : "";
  place(one(".own", row), { cx: effect.places[stop] });
}

function draw() {
  const moved = [...stops.keys()];
  const rows = all(".traits [data-trait]");
  const chosen = Math.max(0, rows.findIndex((row) => row.dataset.trait === choices.trait));
  for (const [trait, row] of rows.entries()) {
    const shift = moved.reduce((sum, id) => sum + shiftOf(id, trait), 0);
    const chart = all(".waterfall")[trait];
    drawTrait(row, shift);
    drawWaterfall(chart, trait, row, figure(row, "score") + shift);
    /** @type {HTMLInputElement} */ (one("input", row)).checked = trait === chosen;
  }
  for (const part of all("[data-for]")) part.hidden = part.dataset.for !== rows[chosen].dataset.trait;
  for (const row of all(".habit")) drawHabit(row, chosen);
  for (const label of all(".supposing")) {
    const habit = label.closest(".habit");
    label.textContent = (habit ? habit.matches(".moved") : moved.length > 0) ? " what if " : "";
  }
  for (const dock of all(".dock")) dock.hidden = moved.length === 0;
  document.body.classList.toggle("what-if", moved.length > 0);
  choices.stops = [...stops];
  host?.setState(choices);
}

/** @type {(id: string, stop: number) => void} */
function slide(id, stop) {
  if (stop === effects[id].own) stops.delete(id);
  else stops.set(id, stop);
  draw();
}

function reset() {
  const last = [...stops.keys()].pop();
  stops.clear();
  draw();
  // The button goes away, so the keyboard's place goes back to the slider.
  document.getElementById(`slider-${last}`)?.focus({ preventScroll: true });
}

/** @param {boolean} sameText as that which the sliders were moved on */
function startSliders(sameText) {
  effects = readJSON("effects") ?? {};
  stops = new Map(sameText ? choices.stops.filter(([id, stop]) => effects[id]?.places.length > stop) : []);
  draw();
}

/**
 * Moves a dot as far as the pointer goes, once that is clearly sideways. The browser's own slider would jump to
 * wherever it is pressed, also by a finger that means to scroll.
 * @param {PointerEvent} down
 * @param {HTMLElement} chart
 */
function drag(down, chart) {
  const id = String(chart.closest(".habit")?.getAttribute("data-habit"));
  const { places, own } = effects[id];
  const from = stops.get(id) ?? own;
  const slack = down.pointerType === "mouse" ? 4 : 12;
  const ended = new AbortController();
  let dragging = false;
  /** @type {(type: "pointermove" | "pointerup" | "pointercancel", handle: (event: PointerEvent) => void) => void} */
  const on = (type, handle) => chart.addEventListener(type, handle, { signal: ended.signal });
  chart.setPointerCapture(down.pointerId);
  on("pointermove", ({ clientX, clientY }) => {
    const across = clientX - down.clientX;
    dragging ||= Math.abs(across) > Math.max(slack, 2 * Math.abs(clientY - down.clientY));
    if (!dragging) return;
    const distances = places.map((share) => Math.abs(share - places[from] - across / chart.clientWidth));
    slide(id, distances.indexOf(Math.min(...distances)));
  });
  on("pointerup", () => {
    ended.abort();
    one("input", chart).focus({ preventScroll: true });
  });
  on("pointercancel", () => {
    ended.abort();
    slide(id, from); // the browser took it for a scroll
  });
}

document.addEventListener("pointerdown", (event) => {
  const chart = event.target instanceof Element && event.target.closest(".spread:has(input)");
  if (chart instanceof HTMLElement && event.button === 0) drag(event, chart);
});

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const id = target.closest(".habit")?.getAttribute("data-habit");
  if (id) return slide(id, target.valueAsNumber);
  choices.trait = target.value;
  draw();
});
