// The what-if: pick a restyle, see its effect and its diff, and apply it.
import * as vscode from "vscode";
import { commandTarget, editorsOf } from "./documents";
import { previewPage } from "./previewPage";
import type { Preview } from "./protocol";
import type { Server } from "./server";

let openPreview: vscode.WebviewPanel | undefined;

export async function restyle(
  server: Server,
  media: vscode.Uri,
  uri?: string | vscode.Uri,
  habit?: unknown,
  way?: unknown,
): Promise<void> {
  const document = await commandTarget(uri);
  if (!document) {
    void vscode.window.showInformationMessage("Open a Java file first.");
    return;
  }
  const choice = typeof habit === "string" && typeof way === "string" ? { habit, way } : await pick(server, document);
  const version = document.version;
  const preview = choice && (await server.ask("traitlens/previewRestyle", document, choice));
  if (!preview) {
    return server.showFault();
  }

  const viewColumn = editorsOf(document)[0]?.viewColumn;
  const beside = viewColumn === vscode.ViewColumn.Two ? vscode.ViewColumn.One : vscode.ViewColumn.Two;
  if (!(await confirm(preview, media, beside)) || !preview.edit) {
    return;
  }
  const edit = await (await server.running())?.protocol2CodeConverter.asWorkspaceEdit(preview.edit);
  // The converted edit has lost its version, so that is checked here.
  if (!edit || document.isClosed || document.version !== version || !(await vscode.workspace.applyEdit(edit))) {
    void vscode.window.showWarningMessage("The file has changed since this preview, so nothing was applied.");
    return;
  }
  await vscode.window.showTextDocument(document, viewColumn); // where Undo will take it back
}

async function pick(
  server: Server,
  document: vscode.TextDocument,
): Promise<{ habit: string; way: string } | undefined> {
  const restyles = await server.ask("traitlens/restyles", document, {});
  const items = restyles?.map(({ habit, way, title }) => ({ label: title, description: `${habit}=${way}`, habit, way }));
  const picked =
    items && (await vscode.window.showQuickPick(items, { placeHolder: "Preview a restyle", matchOnDescription: true }));
  return picked && { habit: picked.habit, way: picked.way };
}

/** Shows a preview beside the code until it is closed, and tells whether the user chose to apply it. */
async function confirm(preview: Preview, media: vscode.Uri, beside: vscode.ViewColumn): Promise<boolean> {
  const effect = await vscode.commands.executeCommand<string>("markdown.api.render", preview.markdown);
  const earlier = openPreview;
  const panel = vscode.window.createWebviewPanel("traitlens.restyle", preview.title, beside, {
    enableScripts: true,
    localResourceRoots: [media],
  });
  openPreview = panel;
  earlier?.dispose();
  panel.webview.html = previewPage(preview, effect, panel.webview, media);
  return new Promise((resolve) => {
    panel.webview.onDidReceiveMessage((button: unknown) => {
      resolve(button === "apply");
      panel.dispose();
    });
    panel.onDidDispose(() => {
      resolve(false);
    });
  });
}
