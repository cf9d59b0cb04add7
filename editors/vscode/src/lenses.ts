import * as vscode from "vscode";
import type { ProvideCodeLensesSignature } from "vscode-languageclient/node";

/** VS Code draws an answer even if the text has changed since it asked, which would make the lenses jump. */
export async function provideCodeLenses(
  document: vscode.TextDocument,
  token: vscode.CancellationToken,
  askServer: ProvideCodeLensesSignature,
): Promise<vscode.CodeLens[]> {
  for (;;) {
    const version = document.version;
    const lenses = await askServer(document, token);
    if (document.version === version || token.isCancellationRequested) {
      return spreadOut(lenses ?? []);
    }
  }
}

/**
 * VS Code joins a line's lenses into one row and cuts it off at the editor's edge, which would hide all but the first
 * of the profile's. So the project's goes to the top of the file, and the others below the type's line.
 */
function spreadOut(lenses: vscode.CodeLens[]): vscode.CodeLens[] {
  const typeLine = lenses[0]?.range.start.line;
  return lenses.map((lens, index) => {
    const detail: unknown = lens.command?.arguments?.[1];
    if (index === 0 || lens.range.start.line !== typeLine || typeof detail === "number") {
      return lens;
    }
    const free = detail === "project" && typeLine > 0 ? 0 : typeLine + 1;
    return new vscode.CodeLens(new vscode.Range(free, 0, free, 0), lens.command);
  });
}
