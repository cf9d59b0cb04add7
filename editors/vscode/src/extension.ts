import * as vscode from "vscode";
import { ProfilePanel } from "./panel";
import { restyle } from "./restyle";
import { Server } from "./server";
import { showStatus } from "./status";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const media = vscode.Uri.joinPath(context.extensionUri, "media");
  const panel = new ProfilePanel(server);
  context.subscriptions.push(
    panel,
    showStatus(server),
    vscode.commands.registerCommand("traitlens.showProfile", (uri?: string | vscode.Uri, detail?: unknown) =>
      panel.show(uri, detail),
    ),
    vscode.commands.registerCommand("traitlens.restyle", (uri?: string | vscode.Uri, habit?: unknown, way?: unknown) =>
      restyle(server, media, uri, habit, way),
    ),
    vscode.commands.registerCommand("traitlens.toggleLenses", toggleLenses),
    vscode.commands.registerCommand("traitlens.restart", () => server.restart()),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

async function toggleLenses(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("traitlens");
  // Where the workspace has its own value, a change to the user's would not show.
  const forUser = settings.inspect("lenses")?.workspaceValue === undefined;
  await settings.update("lenses", !settings.get("lenses"), forUser);
}
