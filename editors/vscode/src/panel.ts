import * as vscode from "vscode";
import { commandTarget, documentInView, editorsOf } from "./documents";
import { Highlight } from "./highlight";
import { escape } from "./html";
import { jump } from "./jump";
import type { MethodName, PageMessage } from "./protocol";
import type { Server } from "./server";

const viewId = "traitlens.profile";

/**
 * The server's page, as a view in the side bar. Whatever happens, it asks afresh which document is in view and what
 * the server has on it, so it cannot be left showing old figures.
 */
export class ProfilePanel implements vscode.WebviewViewProvider, vscode.Disposable {
  private readonly highlight: Highlight;
  private readonly owned: vscode.Disposable;
  private view: vscode.WebviewView | undefined;
  private document: vscode.TextDocument | undefined;
  private project = false;
  private method: MethodName | undefined;
  /** The newest page. There is none while the view is hidden or holds a notice. */
  private page: string | undefined;
  private lastRequest = 0;

  constructor(private readonly server: Server) {
    const refresh = (): Promise<void> => this.refresh();
    this.highlight = new Highlight(server);
    this.owned = vscode.Disposable.from(
      this.highlight,
      server.onDidChange(refresh),
      vscode.window.onDidChangeActiveTextEditor(refresh),
      vscode.window.onDidChangeVisibleTextEditors(refresh),
      vscode.workspace.onDidOpenTextDocument(refresh), // also when its language is changed
      vscode.window.registerWebviewViewProvider(viewId, this),
    );
  }

  resolveWebviewView(view: vscode.WebviewView): Promise<void> {
    this.view = view;
    this.page = undefined;
    view.webview.options = { enableScripts: true, localResourceRoots: [] };
    view.webview.onDidReceiveMessage((message: PageMessage) => this.receive(message));
    view.onDidChangeVisibility(() => this.refresh());
    view.onDidDispose(() => {
      this.view = undefined;
      void this.refresh();
    });
    return this.refresh();
  }

  /** The command behind a lens. `detail` is a method's line, or "project". */
  async show(uri?: string | vscode.Uri, detail?: unknown): Promise<void> {
    const document = await commandTarget(uri);
    if (document && document !== vscode.window.activeTextEditor?.document) {
      await vscode.window.showTextDocument(document, editorsOf(document)[0]?.viewColumn);
    }
    this.document = document;
    this.project = detail === "project";
    this.method = typeof detail === "number" ? { line: detail } : undefined;
    await vscode.commands.executeCommand(`${viewId}.focus`, { preserveFocus: true });
    await this.refresh();
    void this.view?.webview.postMessage({ type: "top" });
  }

  dispose(): void {
    this.owned.dispose();
  }

  private async receive(message: PageMessage): Promise<void> {
    if (message.type === "ready") {
      // VS Code loads the first page again when the view is moved.
      this.postPage();
    } else if (message.type === "scope") {
      this.project = message.project;
      this.method = undefined;
      await this.refresh();
    } else if (this.document && this.page) {
      await (message.type === "jump"
        ? jump(message, this.document.uri)
        : this.highlight.choose(this.document, message.feature, this.project));
    }
  }

  private async refresh(): Promise<void> {
    const request = ++this.lastRequest;
    const document = documentInView(this.document);
    if (document !== this.document) {
      this.document = document;
      this.method = undefined;
    }
    if (!this.view?.visible) {
      this.showNotice("");
      return;
    }
    const fields = { format: "html", project: this.project, ...this.method } as const;
    const answer = document && (await this.server.ask("traitlens/profile", document, fields));
    if (request !== this.lastRequest) {
      return;
    }
    if (!answer) {
      this.showNotice(this.server.fault ?? (document ? "Not measured yet." : "Open a Java file to see its profile."));
      return;
    }
    this.method = answer.method;
    const before = this.page;
    this.page = answer.content;
    if (before === undefined) {
      this.view.webview.html = this.page;
    } else if (before !== this.page) {
      this.postPage();
    }
    await this.highlight.refresh(document, this.project);
  }

  private postPage(): void {
    if (this.page) {
      void this.view?.webview.postMessage({ type: "update", html: this.page });
    }
  }

  private showNotice(text: string): void {
    this.page = undefined;
    this.highlight.clear();
    if (this.view) {
      const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">`;
      this.view.webview.html = `<!DOCTYPE html><html lang="en">${policy}<p role="status">${escape(text)}</p></html>`;
    }
  }
}
