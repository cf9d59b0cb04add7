// Lays out a restyle's preview. VS Code's diff editor will not do: by default it hides changes of indentation.
import * as vscode from "vscode";
import { escape } from "./html";
import type { Preview } from "./protocol";

const lineClasses: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk" };

/** A changed line's indent is drawn, since a tab and four spaces look alike. */
function diffLine(line: string): string {
  const [, sign = "", indent = "", code = line] = /^([+-])([ \t]*)(.*)$/.exec(line) ?? [];
  const drawn = indent.replaceAll(" ", "·").replaceAll("\t", "→   ");
  return `<span class="${lineClasses[line.charAt(0)] ?? "same"}">${sign}<i>${drawn}</i>${escape(code)}</span>`;
}

function diffLines(diff: string): string {
  return diff.slice(diff.search(/^@@/m)).trimEnd().split(/\r?\n/).map(diffLine).join("");
}

/** `effect` is the preview's Markdown as HTML. */
export function previewPage(preview: Preview, effect: string, webview: vscode.Webview, media: vscode.Uri): string {
  const asset = (name: string): string => escape(webview.asWebviewUri(vscode.Uri.joinPath(media, name)).toString());
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}">
<title>${escape(preview.title)}</title>
<link rel="stylesheet" href="${asset("preview.css")}">
</head>
<body>
<header>
<h1>${escape(preview.title)}</h1>
${preview.edit ? '<button id="apply">Apply</button>' : ""}
<button id="close">Close</button>
</header>
<main>
${effect}
${preview.edit ? `<pre class="diff" tabindex="0" aria-label="Changes to the code">${diffLines(preview.diff)}</pre>` : ""}
</main>
<script src="${asset("preview.js")}"></script>
</body>
</html>`;
}
