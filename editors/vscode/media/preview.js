/* global acquireVsCodeApi */
const editor = acquireVsCodeApi();
for (const button of document.querySelectorAll("header button")) {
  button.addEventListener("click", () => editor.postMessage(button.id));
}
addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    editor.postMessage("close");
  }
});
document.querySelector("button").focus();
