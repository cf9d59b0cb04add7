// Which documents traitlens measures, and which of them the user is looking at.
import * as vscode from "vscode";

export const measured = [
  { language: "java", scheme: "file" },
  { language: "java", scheme: "untitled" },
];

export function isMeasured(document: vscode.TextDocument): boolean {
  return !document.isClosed && vscode.languages.match(measured, document) > 0;
}

export function editorsOf(document: vscode.TextDocument | undefined): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document === document);
}

/** The Java document in the active editor, or else one that is visible: `preferred`, if that is. */
export function documentInView(preferred?: vscode.TextDocument): vscode.TextDocument | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...editorsOf(preferred), ...visibleTextEditors]
    .map((editor) => editor?.document)
    .find((document) => document && isMeasured(document));
}

function openDocument(uri?: string | vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri?.toString());
}

/** The last tab with Java in it. After a reload, a tab has no document until it is shown. */
function javaTab(): vscode.Uri | undefined {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap(({ input }) => (input instanceof vscode.TabInputText ? [input.uri] : []))
    .filter((uri) => {
      const document = openDocument(uri);
      return document ? isMeasured(document) : uri.scheme === "file" && uri.path.endsWith(".java");
    })
    .pop();
}

/**
 * The document that a command is about: the one that it names, else the one in view, else one that another tab such as
 * the walkthrough covers, which is then shown beside that tab.
 */
export async function commandTarget(uri?: string | vscode.Uri): Promise<vscode.TextDocument | undefined> {
  const named = openDocument(uri);
  const inView = named && isMeasured(named) ? named : documentInView();
  const covered = inView ? undefined : javaTab();
  return covered ? (await vscode.window.showTextDocument(covered, { viewColumn: vscode.ViewColumn.Beside })).document : inView;
}
