// @ts-check
// Choosing a feature, and the talk with the editor.
/* global host, choices, all, one, keepInPlace, startSliders, reset, startPlaces, quote */

/** @type {() => HTMLElement | null} */
const chosenRow = () => document.getElementById(`habit-${choices.feature}`);

function showFeature() {
  const row = chosenRow();
  for (const button of all("[data-choose]")) button.setAttribute("aria-pressed", String(button.dataset.choose === choices.feature));
  for (const habit of all(".habit")) habit.classList.toggle("kin", habit.dataset.family === row?.dataset.family);
  for (const text of all("[data-marks]")) text.hidden = text.dataset.marks !== choices.feature;
  for (const bar of all("#marks")) bar.hidden = !choices.feature;
  for (const quotes of row ? all(".quotes", row) : []) quote(String(choices.feature), quotes);
}

/** @param {string | null} feature */
function chooseFeature(feature) {
  choices.feature = feature;
  showFeature();
  host?.setState(choices);
  host?.postMessage({ type: "highlight", feature });
}

/** @param {HTMLElement} button */
function toggleFeature(button) {
  const feature = String(button.dataset.choose);
  keepInPlace(
    () => (button.checkVisibility() ? button : null),
    () => chooseFeature(feature === choices.feature ? null : feature),
  );
  const row = chosenRow();
  if (!row || row.contains(button)) return;
  // A step of a waterfall leads to its habit, where the places are.
  row.closest("details")?.setAttribute("open", "");
  row.scrollIntoView({ block: "nearest" });
  one("button", row).focus({ preventScroll: true });
}

/** Takes up the content that is in the page, with the choices that still apply to it. */
function start() {
  const { id: subject, revision } = document.getElementById("panel")?.dataset ?? {};
  const sameSubject = subject === choices.subject;
  // A what-if is asked of one text: after an edit or in another file, it would pass for that code's own figures.
  const sameText = sameSubject && revision === choices.revision;
  Object.assign(choices, { subject, revision });
  startSliders(sameText);
  startPlaces(sameSubject);
  if (!sameSubject && choices.feature) chooseFeature(null);
  showFeature();
}

/** @param {string} html */
function update(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const focused = document.hasFocus() ? document.activeElement?.id : "";
  const inView = all("section[id], .habit").find((part) => part.checkVisibility() && part.getBoundingClientRect().top >= 0 && !part.closest(".estimates"));
  const anchor = scrollY > 0 ? inView?.id : undefined;
  for (const fold of all("details[id]")) page.getElementById(fold.id)?.toggleAttribute("open", fold.hasAttribute("open"));
  document.title = page.title;
  keepInPlace(
    () => (anchor ? document.getElementById(anchor) : null),
    () => {
      one("main").replaceWith(one("main", page));
      start();
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    },
  );
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button) return;
  const { choose, scope } = button.dataset;
  if (choose) toggleFeature(button);
  else if (scope) host?.postMessage({ type: "scope", project: scope === "project" });
  else if (button.matches(".reset")) reset();
  else if (button.id === "unmark") chooseFeature(null);
});

// Each press takes back one thing: a list of places, a chosen feature, the sliders.
document.addEventListener("keydown", ({ key, defaultPrevented }) => {
  if (key !== "Escape" || defaultPrevented) return;
  if (choices.feature) chooseFeature(null);
  else reset();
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
