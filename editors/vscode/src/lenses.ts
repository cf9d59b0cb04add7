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
      return lenses ?? [];
    }
  }
}
