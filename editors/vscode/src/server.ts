// Starts and stops the language server, and asks it things.
import * as fs from "node:fs/promises";
import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  type InitializeParams,
  LanguageClient,
} from "vscode-languageclient/node";
import { measured } from "./documents";
import { provideCodeLenses } from "./lenses";
import type { Requests } from "./protocol";

class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { traitlens: { commands: true } };
  }

  // The library shows up to three messages for one failure. They go to the log, and Server shows its own.
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

function settings(): object {
  const chosen = vscode.workspace.getConfiguration("traitlens");
  const names = ["traits", "lenses", "methodLenses", "findings", "inlayHints", "model"];
  return { ...Object.fromEntries(names.map((name) => [name, chosen.get(name)])), trusted: vscode.workspace.isTrusted };
}

export class Server {
  private readonly log = vscode.window.createOutputChannel("traitlens", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  private client: Client | undefined;
  private lastRestart = Promise.resolve();

  /** Fires when answers may be new, and when the server starts or fails. */
  readonly onDidChange = this.changed.event;

  /** Why the server is not running. It stays off until the user restarts it. */
  fault: string | undefined;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.log,
      this.changed,
      vscode.workspace.onDidChangeConfiguration(async (change) => {
        if (change.affectsConfiguration("traitlens.serverPath")) {
          await this.restart();
        } else if (change.affectsConfiguration("traitlens")) {
          await this.sendSettings();
        }
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.sendSettings()),
    );
  }

  private async sendSettings(): Promise<void> {
    const client = await this.running();
    await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: { traitlens: settings() } });
  }

  restart(): Promise<void> {
    this.lastRestart = this.lastRestart.then(() => this.stop()).then(() => this.start());
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.debug("The server had already stopped.", error);
    });
  }

  /** Sends one of the server's own requests. There is no answer while it is off, or for a closed document. */
  async ask<Method extends keyof Requests>(
    method: Method,
    document: vscode.TextDocument,
    fields: Requests[Method]["fields"],
  ): Promise<Requests[Method]["answer"] | undefined> {
    const client = await this.running();
    try {
      const params = { textDocument: { uri: document.uri.toString() }, ...fields };
      return (await client?.sendRequest<Requests[Method]["answer"] | null>(method, params)) ?? undefined;
    } catch (error) {
      this.log.error(`${method} failed.`, error);
      return undefined;
    }
  }

  /** The running client, once a start that is under way has ended. */
  async running(): Promise<LanguageClient | undefined> {
    await this.lastRestart;
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** Shows the fault, if there is one, with what can be done about it. */
  async showFault(): Promise<void> {
    if (!this.fault) {
      return;
    }
    const choice = await vscode.window.showErrorMessage(this.fault, "Restart", "Show Log");
    if (choice === "Restart") {
      await this.restart();
    } else if (choice === "Show Log") {
      this.log.show();
    }
  }

  private async start(): Promise<void> {
    this.fault = undefined;
    const chosen = vscode.workspace.getConfiguration("traitlens").get<string>("serverPath", "");
    const command = chosen || (await this.bundledProgram());
    const cannotStart = chosen
      ? "traitlens could not start the program in the setting traitlens.serverPath. Correct or clear that setting."
      : "traitlens could not start its server. Install the extension again, from the .vsix for this kind of computer.";
    let started = false;
    const client: Client = new Client(
      "traitlens",
      // Away from the workspace, a relative path cannot name one of its files.
      { command, args: ["lsp"], options: { cwd: this.context.extensionPath } },
      {
        documentSelector: measured,
        outputChannel: this.log,
        initializationOptions: settings,
        middleware: { provideCodeLenses },
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue }),
          closed: () => {
            this.fail(client, started ? "The traitlens server stopped. Restart it to get lenses back." : cannotStart);
            return { action: CloseAction.DoNotRestart };
          },
        },
      },
    );
    client.onNotification("traitlens/changed", () => {
      this.changed.fire();
    });
    this.client = client;
    try {
      await client.start();
      started = true;
      this.changed.fire();
    } catch {
      this.fail(client, cannotStart);
    }
  }

  private async bundledProgram(): Promise<string> {
    const path = this.context.asAbsolutePath(process.platform === "win32" ? "bin/traitlens.exe" : "bin/traitlens");
    // A .vsix that was packed on Windows carries no run bit.
    await fs
      .access(path, fs.constants.X_OK)
      .catch(() => fs.chmod(path, 0o755))
      .catch((error: unknown) => {
        this.log.error("The server cannot be made runnable.", error);
      });
    return path;
  }

  private fail(client: Client, fault: string): void {
    if (client === this.client && !this.fault) {
      this.fault = fault;
      this.changed.fire();
      void this.showFault();
    }
  }
}
