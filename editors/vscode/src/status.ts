import * as vscode from "vscode";
import { isMeasured } from "./documents";
import type { Server } from "./server";

/** Keeps a status bar item on the active Java file. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("traitlens.status", vscode.StatusBarAlignment.Right, 101);
  item.name = "traitlens";

  async function update(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    const isJava = document !== undefined && isMeasured(document);
    const status = isJava ? await server.ask("traitlens/status", document, {}) : undefined;
    if (document !== vscode.window.activeTextEditor?.document) {
      return; // a later update is under way
    }
    if (isJava && server.fault) {
      item.text = "$(warning) traitlens";
      item.tooltip = server.fault;
      item.command = "traitlens.restart";
      item.show();
    } else if (status) {
      item.text = `$(graph) ${status.text}`;
      item.tooltip = new vscode.MarkdownString(status.tooltip);
      item.command = "traitlens.showProfile";
      item.show();
    } else {
      item.hide();
    }
  }

  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update), // also when its language is changed
  );
}
