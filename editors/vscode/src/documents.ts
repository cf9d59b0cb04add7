// Which documents traitlens measures, and which of them the user is looking at.
import * as vscode from "vscode";

export const measured = [
  { language: "java", scheme: "file" },
  { language: "java", scheme: "untitled" },
];

export function isMeasured(document: vscode.TextDocument): boolean {
  return vscode.languages.match(measured, document) > 0;
}

export function editorsOf(document: vscode.TextDocument | undefined): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
}

/** The document that a command is about: the one that it names, else the one in view. Says so if there is none. */
export function commandTarget(uri?: string | vscode.Uri): vscode.TextDocument | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const named = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri?.toString());
  const target = [named, activeTextEditor?.document, ...visibleTextEditors.map((editor) => editor.document)].find(
    (document) => document && isMeasured(document),
  );
  if (!target) {
    void vscode.window.showInformationMessage("Open a Java file first.");
  }
  return target;
}
