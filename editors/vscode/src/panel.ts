import * as vscode from "vscode";
import { commandTarget, isMeasured } from "./documents";
import { Highlight } from "./highlight";
import { jump } from "./jump";
import type { PageMessage } from "./protocol";
import type { Server } from "./server";

/** The server's page in a webview. It follows typing, and the active Java editor. */
export class ProfilePanel {
  private static current: ProfilePanel | undefined;

  private readonly panel = vscode.window.createWebviewPanel(
    "traitlens.profile",
    "Profile",
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, enableFindWidget: true, localResourceRoots: [] },
  );
  private readonly highlight: Highlight;
  private project = false;
  /** The page that the webview holds. It holds none while it is hidden. */
  private shown: string | undefined;
  private lastRequest = 0;

  /** The command behind a lens. On the project's lens, `detail` is "project". */
  static async show(server: Server, uri?: string | vscode.Uri, detail?: unknown): Promise<void> {
    const document = commandTarget(uri);
    if (!document) {
      return;
    }
    if (!(await server.running())) {
      return server.showFault();
    }
    const profile = (ProfilePanel.current ??= new ProfilePanel(server, document));
    profile.document = document;
    profile.project = detail === "project";
    if (!profile.panel.visible) {
      profile.panel.reveal(vscode.ViewColumn.Beside, true);
    }
    await profile.refresh();
  }

  private constructor(
    private readonly server: Server,
    private document: vscode.TextDocument,
  ) {
    this.highlight = new Highlight(server);
    const owned = vscode.Disposable.from(
      this.highlight,
      server.onDidChange(() => this.refresh()),
      this.panel.onDidChangeViewState(() => this.refresh()),
      this.panel.webview.onDidReceiveMessage((message: PageMessage) => this.receive(message)),
      vscode.window.onDidChangeActiveTextEditor(async (editor) => {
        if (editor && isMeasured(editor.document)) {
          this.document = editor.document;
          await this.refresh();
        }
      }),
    );
    this.panel.onDidDispose(() => {
      ProfilePanel.current = undefined;
      owned.dispose();
    });
  }

  private async receive(message: PageMessage): Promise<void> {
    if (message.type === "highlight") {
      await this.highlight.choose(this.document, message.feature);
    } else if (message.type === "jump") {
      await jump(message, this.document.uri);
    } else {
      this.project = message.project;
      await this.refresh();
    }
  }

  private async refresh(): Promise<void> {
    if (ProfilePanel.current !== this || !this.panel.visible) {
      this.shown = undefined;
      return;
    }
    const request = ++this.lastRequest;
    const fields = { format: "html", project: this.project } as const;
    const page = await this.server.ask("traitlens/profile", this.document, fields);
    if (!page || request !== this.lastRequest || ProfilePanel.current !== this) {
      return;
    }
    this.panel.title = `Profile: ${page.title}`;
    if (this.shown === undefined) {
      this.panel.webview.html = page.content;
    }
    // Also after setting the HTML: VS Code ignores HTML that equals what it was last given.
    if (page.content !== this.shown) {
      void this.panel.webview.postMessage({ type: "update", html: page.content });
    }
    this.shown = page.content;
    await this.highlight.refresh(this.document);
  }
}
