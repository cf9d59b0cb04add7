// @ts-check
// The way from a figure to its code: in the editor from the panel, and in the page's own source from a report.
/* global host, all, one, copy, readJSON */
/* exported startPlaces, quote */

/**
 * @typedef {[file: number, first: number, last: number]} Run
 * @typedef {{at: Run, note?: string, original?: Run}} Place
 * @typedef {{title: string, places: Place[]}} PlaceList
 * @typedef {{files: {path: string, name: string}[], lists: Record<string, PlaceList>}} PlaceIndex
 *
 * @typedef {object} Walk A list that the reader is stepping through.
 * @property {string} [id] of the list; a lone link has none
 * @property {PlaceList} list
 * @property {number} at
 * @property {HTMLElement} [origin] what it was opened with
 */

/** @type {PlaceIndex} */
let index = { files: [], lists: {} };
/** @type {Walk | undefined} */
let walk;

const quotedPlaces = 3;
const quotedLines = 4;

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @type {(run: Run) => string} */
const addressOf = ([file, first, last]) => `#${encodeURIComponent(index.files[file].path)}:${first}-${last}`;

/** @type {(address: string) => Run | undefined} */
function runAt(address) {
  const [, encoded, first, last] = /^#(.*):(\d+)-(\d+)$/.exec(address) ?? [];
  if (encoded === undefined) return undefined;
  const path = new URLSearchParams(`path=${encoded}`).get("path") ?? ""; // unlike decodeURIComponent, it never throws
  if (!index.files.some((file) => file.path === path)) index.files.push({ path, name: path.replace(/.*\//, "") });
  return [index.files.findIndex((file) => file.path === path), Number(first), Number(last)];
}

/** @type {(run: Run) => HTMLElement} */
function linkTo(run) {
  const [{ path, name }, first, last] = [index.files[run[0]], run[1], run[2]];
  const lines = last > first ? `${first}–${last}` : first;
  const text = name ? `${name}:${lines}` : `${last > first ? "lines" : "line"} ${lines}`;
  return Object.assign(element("a", "jump", text), { href: addressOf(run), title: path });
}

/** @type {(place: Place) => (Node | string)[]} */
const describe = ({ at, note, original }) => [linkTo(at), note ? ` ${note}` : "", ...(original ? [" repeats ", linkTo(original)] : [])];

/** @type {Map<string, HTMLElement[]>} the lines of each listed file, by number */
const listings = new Map();

/** @type {(run: Run) => HTMLElement[]} */
function linesOf([file, first, last]) {
  const { path } = index.files[file];
  if (!listings.has(path)) {
    const listed = all(".file").find((each) => !path || each.dataset.path === path);
    /** @type {HTMLElement[]} */
    const lines = [];
    for (const line of listed ? all("li", listed) : []) lines[Number(line.getAttribute("value"))] = line;
    listings.set(path, lines);
  }
  return listings.get(path)?.slice(first, last + 1).filter(Boolean) ?? [];
}

/**
 * Sets the first places of a feature beside its figure, with their code if the page has it.
 * @param {string} id
 * @param {HTMLElement} quotes
 */
function quote(id, quotes) {
  quotes.replaceChildren();
  for (const [i, place] of index.lists[id].places.slice(0, quotedPlaces).entries()) {
    const heading = element("p", "", ...describe(place));
    const link = one("a", heading);
    Object.assign(link.dataset, { list: id, at: i });
    quotes.append(heading);
    const code = element("ol", "code listing", ...linesOf(place.at).slice(0, quotedLines).map(copy));
    if (!code.firstChild) continue;
    for (const finding of all(".finding", code)) finding.remove();
    for (const line of all("li", code)) for (const name of ["class", "tabindex"]) line.removeAttribute(name);
    const quoted = Object.assign(copy(link), { tabIndex: -1 }); // the keyboard has the link above
    quoted.replaceChildren(code);
    quotes.append(quoted);
  }
}

/** @type {(name: string, lines: HTMLElement[]) => void} */
function markLines(name, lines) {
  for (const line of all(`.${name}`)) line.classList.remove(name);
  for (const line of lines) line.classList.add(name);
  for (const file of new Set(lines.map((line) => line.closest("details")))) file?.setAttribute("open", "");
}

/** @type {(run: Run, takeFocus?: boolean) => void} */
function show(run, takeFocus = true) {
  if (host) return host.postMessage({ type: "jump", path: index.files[run[0]].path, line: run[1], last: run[2] });
  const lines = linesOf(run);
  markLines("current", lines);
  if (lines.length === 0) return;
  lines[0].scrollIntoView({ block: "start" });
  lines[0].tabIndex = -1;
  if (takeFocus) lines[0].focus({ preventScroll: true });
  history.replaceState(null, "", addressOf(run));
}

function drawStepper() {
  const stepper = one("#stepper");
  if (stepper) stepper.hidden = !walk;
  if (!walk) return;
  const { title, places } = walk.list;
  const count = places.length > 1 ? ` ${walk.at + 1} of ${places.length}` : "";
  one("p", stepper).replaceChildren(title ? element("b", "", title, count && `,${count}`, ": ") : "", ...describe(places[walk.at]));
  for (const button of all("#next, #previous")) button.hidden = !count;
}

/** @param {Walk} next */
function startWalk(next) {
  // The browser's own Back then leads to where the reader was.
  if (!host && next.origin && !walk) history.pushState(null, "");
  walk = next;
  markLines("counted", next.list.places.flatMap((place) => linesOf(place.at)));
  drawStepper();
  show(next.list.places[next.at].at);
}

/** @param {number} by */
function step(by) {
  if (!walk) return;
  const { places } = walk.list;
  walk.at = (walk.at + by + places.length) % places.length;
  drawStepper();
  show(places[walk.at].at, !document.activeElement?.matches("#stepper button"));
}

function endWalk() {
  const origin = walk?.origin;
  walk = undefined;
  markLines("counted", []);
  markLines("current", []);
  drawStepper();
  if (!host && runAt(location.hash)) history.replaceState(null, "", location.href.replace(/#.*/, ""));
  origin?.focus({ preventScroll: true });
  origin?.scrollIntoView({ block: "center" });
}

/** @type {(run: Run, origin?: HTMLElement) => void} */
const walkTo = (run, origin) => startWalk({ list: { title: "", places: [{ at: run }] }, at: 0, origin });

function followAddress() {
  const run = runAt(location.hash);
  if (run && linesOf(run).length > 0) walkTo(run);
  else if (walk && !location.hash) endWalk();
}

/** @param {boolean} sameSubject as that of any list that is open */
function startPlaces(sameSubject) {
  index = readJSON("place-index") ?? index;
  const list = sameSubject && walk?.id && index.lists[walk.id];
  walk = walk && list ? { id: walk.id, list, at: Math.min(walk.at, list.places.length - 1) } : undefined;
  drawStepper();
  if (!host) followAddress();
}

document.addEventListener("click", (event) => {
  const control = event.target instanceof Element && event.target.closest(".jump, .see, #stepper button");
  if (!(control instanceof HTMLElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const { list: id, at = 0 } = control.dataset;
  const run = runAt(control.getAttribute("href") ?? "");
  if (id) startWalk({ id, list: index.lists[id], at: Number(at), origin: control });
  else if (run && (host || (walk && control.closest("#stepper")))) show(run);
  else if (run) walkTo(run, control);
  else if (control.id === "back") endWalk();
  else step(control.id === "next" ? 1 : -1);
});

document.addEventListener("keydown", (event) => {
  if (!walk || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "n" || event.key === "p") step(event.key === "n" ? 1 : -1);
  else if (event.key === "Escape") endWalk();
  else if (event.key === "Tab" && !event.shiftKey && document.activeElement?.matches(".current")) one("#next:not([hidden]), #back").focus();
  else return;
  event.preventDefault();
});

if (!host) addEventListener("popstate", followAddress);
