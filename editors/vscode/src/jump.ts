import * as vscode from "vscode";
import type { Place } from "./protocol";

/** Selects a place's lines in an editor. A place without a path lies in `shown`. */
export async function jump({ path, line, last }: Place, shown: vscode.Uri): Promise<void> {
  const document = await vscode.workspace.openTextDocument(path ? vscode.Uri.file(path) : shown);
  const viewColumn = vscode.window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
  const editor = await vscode.window.showTextDocument(document, viewColumn);
  const lineAt = (number: number): vscode.TextLine => document.lineAt(Math.min(number, document.lineCount) - 1);
  const start = new vscode.Position(lineAt(line).lineNumber, lineAt(line).firstNonWhitespaceCharacterIndex);
  editor.selection = new vscode.Selection(lineAt(last).range.end, start);
  // With the end of a long line in it, the range would scroll the lines' beginnings out of view.
  const lines = new vscode.Range(start, lineAt(last).range.start);
  editor.revealRange(lines, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
