// @ts-check
// The page arrives whole from the server. This script switches between its parts, and adds up
// contributions that the server computed. It knows nothing of the model.
"use strict";

/**
 * @typedef {object} Effect What one feature adds to the traits.
 * @property {string} title
 * @property {number[][]} points for each stop of its slider, ten-thousandths of a point for each trait
 * @property {string[]} labels each stop's value in words
 * @property {number[]} places each stop's place across the chart, from 0 to 1
 * @property {number} own the stop that stands for the code as it is
 *
 * @typedef {object} Choices What the reader chose. It outlives an update.
 * @property {string} [subject] the file or project that the feature belongs to
 * @property {string} [revision] the text that the sliders belong to
 * @property {string} trait
 * @property {string | null} feature
 * @property {[string, number][]} stops of the sliders that were moved
 *
 * @typedef {object} Host
 * @property {(message: object) => void} postMessage
 * @property {() => Choices | undefined} getState
 * @property {(choices: Choices) => void} setState
 */

(() => {
  const host = /** @type {{acquireVsCodeApi?: () => Host}} */ (globalThis).acquireVsCodeApi?.();
  /** @type {Choices} */
  const choices = host?.getState() ?? { trait: "", feature: null, stops: [] };
  /** @type {Record<string, Effect>} */
  let effects = {};
  /** @type {Map<string, number>} the stop of each slider that was moved */
  let stops = new Map();

  /** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
  const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
  /** @type {(selector: string, within?: ParentNode) => HTMLElement} */
  const one = (selector, within = document) => all(selector, within)[0];
  /** @type {(element: HTMLElement) => HTMLElement} */
  const copy = (element) => /** @type {HTMLElement} */ (element.cloneNode(true));
  /** @type {(element: HTMLElement, name: string) => number} */
  const figure = (element, name) => Number(element.dataset[name]);

  /** @type {(points: number, decimals: number) => string} */
  function signed(points, decimals) {
    const size = Math.abs(points).toFixed(decimals);
    return (Number(size) === 0 ? "" : points < 0 ? "−" : "+") + size;
  }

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
      score: score.toFixed(1),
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

  /** @type {(chart: HTMLElement, trait: number, baseline: number, score: number) => void} */
  function drawWaterfall(chart, trait, baseline, score) {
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
    for (const [i, step] of steps.entries()) {
      const [start, end, points] = [shares[i], shares[i + 1], path[i + 1] - path[i]];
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
      drawWaterfall(chart, trait, figure(row, "baseline"), figure(row, "score") + shift);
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

  /**
   * In a report, marks the lines that a feature counted, and quotes the first few beside it.
   * @param {HTMLElement | undefined} row
   */
  function markLines(row) {
    for (const line of all(".counted")) line.classList.remove("counted");
    const excerpt = row && one(".listing", row);
    if (!excerpt) return;
    const files = all(".file");
    /** @type {[file: number, first: number, last: number][]} */
    const runs = JSON.parse(String(excerpt.dataset.lines));
    const lines = runs.flatMap(([file, first, last]) => Array.from(one(".listing", files[file]).children).slice(first - 1, last));
    excerpt.replaceChildren(...lines.slice(0, 6).map((line) => line.cloneNode(true)));
    for (const quoted of all("[id]", excerpt)) quoted.removeAttribute("id");
    for (const line of lines) line.classList.add("counted");
  }

  function showFeature() {
    for (const button of all("[data-choose]")) button.setAttribute("aria-pressed", String(button.dataset.choose === choices.feature));
    for (const text of all("[data-marks]")) text.hidden = text.dataset.marks !== choices.feature;
    for (const bar of all("#marks")) bar.hidden = !choices.feature;
    markLines(all(".habit").find((row) => row.dataset.habit === choices.feature));
  }

  /** @param {string | null} feature */
  function chooseFeature(feature) {
    choices.feature = feature;
    showFeature();
    host?.setState(choices);
    if (host) host.postMessage({ type: "highlight", feature });
    else document.getElementById(`habit-${feature}`)?.scrollIntoView({ block: "nearest" }); // a report quotes the code there
  }

  /** @param {HTMLElement} line */
  function reveal(line) {
    line.closest("details")?.setAttribute("open", "");
    line.scrollIntoView({ block: "center" });
    line.tabIndex = -1;
    line.focus({ preventScroll: true });
  }

  /**
   * Leads to a place: the editor shows it, or else the report's own source does.
   * @param {HTMLElement} link
   */
  function jump(link) {
    const [path, line, last] = [String(link.dataset.path), figure(link, "line"), figure(link, "last")];
    if (host) return host.postMessage({ type: "jump", path, line, last });
    const file = all(".file").find((listed) => !path || listed.dataset.path === path);
    if (!file) return;
    const lines = all(".listing > li", file).slice(line - 1, last);
    for (const marked of all(".counted")) marked.classList.remove("counted");
    for (const marked of lines) marked.classList.add("counted");
    reveal(lines[0]);
  }

  /** @type {(id: string, stop: number) => void} */
  function slide(id, stop) {
    if (stop === effects[id].own) stops.delete(id);
    else stops.set(id, stop);
  }

  function reset() {
    const last = [...stops.keys()].pop();
    stops.clear();
    draw();
    // The button goes away, so the keyboard's place goes back to the slider.
    document.getElementById(`slider-${last}`)?.focus({ preventScroll: true });
  }

  /** Takes up the content that is in the page, with the choices that still apply to it. */
  function start() {
    effects = JSON.parse(document.getElementById("effects")?.textContent ?? "{}");
    const { id: subject, revision } = document.getElementById("panel")?.dataset ?? {};
    // A what-if is asked of one text: after an edit or in another file, it would pass for that code's own figures.
    const sameText = subject === choices.subject && revision === choices.revision;
    stops = new Map(sameText ? choices.stops.filter(([id, stop]) => effects[id]?.places.length > stop) : []);
    if (subject !== choices.subject && choices.feature) chooseFeature(null);
    Object.assign(choices, { subject, revision });
    draw();
    showFeature();
  }

  /** @param {string} html */
  function update(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    const focused = document.hasFocus() ? document.activeElement?.id : "";
    // What the reader is looking at stays put, even if the text above it grows.
    const anchor = scrollY > 0 ? all("section[id], .habit").find((part) => part.getBoundingClientRect().top >= 0 && !part.closest(".estimates")) : undefined;
    const top = anchor?.getBoundingClientRect().top ?? 0;
    for (const fold of all("details[id][open]")) page.getElementById(fold.id)?.setAttribute("open", "");
    document.title = page.title;
    one("main").replaceWith(one("main", page));
    start();
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    const anchored = anchor && document.getElementById(anchor.id);
    if (anchored) scrollBy(0, anchored.getBoundingClientRect().top - top);
  }

  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const id = target.closest(".habit")?.getAttribute("data-habit");
    if (id) slide(id, target.valueAsNumber);
    else choices.trait = target.value;
    draw();
  });

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button) return;
    const { choose, scope } = button.dataset;
    if (choose) chooseFeature(choose === choices.feature ? null : choose);
    else if (scope) host?.postMessage({ type: "scope", project: scope === "project" });
    else if (button.id === "reset") reset();
    else if (button.id === "unmark") chooseFeature(null);
    else if (button.matches(".jump")) jump(button);
    else if (button.matches(".reveal")) reveal(one(".counted"));
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && choices.feature) chooseFeature(null);
  });

  start();
  if (host) {
    addEventListener("message", ({ data }) => {
      if (data?.type === "update") update(data.html);
      else if (data?.type === "top") scrollTo(0, 0);
    });
    host.postMessage({ type: "ready" });
    if (choices.feature) chooseFeature(choices.feature); // the editor dropped its marks while the page was hidden
  }
})();
