// @ts-check
// The page arrives whole from the server. Its script, which is these files joined, switches between its parts,
// leads to code, and adds up contributions that the server computed. It knows nothing of the model.
/* exported host, choices, all, one, copy, readJSON, keepInPlace */
"use strict";

/**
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

const host = /** @type {{acquireVsCodeApi?: () => Host}} */ (globalThis).acquireVsCodeApi?.();
/** @type {Choices} */
const choices = host?.getState() ?? { trait: "", feature: null, stops: [] };

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const one = (selector, within = document) => all(selector, within)[0];
/** @type {(element: HTMLElement) => HTMLElement} */
const copy = (element) => /** @type {HTMLElement} */ (element.cloneNode(true));
/** @type {(id: string) => any} */
const readJSON = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/**
 * Keeps what the reader is looking at where it is, while a change grows or shrinks the text above it.
 * @param {() => Element | null | undefined} find
 * @param {() => void} change
 */
function keepInPlace(find, change) {
  const before = find()?.getBoundingClientRect().top;
  change();
  const after = find()?.getBoundingClientRect().top;
  if (before !== undefined && after !== undefined) scrollBy(0, after - before);
}
