// The real VS Code workbench: code-server with a .vsix installed, in Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

// Only a test that fails ever uses this up.
const patience = 90_000;

export const samples = path.join(import.meta.dirname, "../../../testdata/styles");

const quiet = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "chat.disableAIFeatures": true,
  "extensions.ignoreRecommendations": true,
  "extensions.autoCheckUpdates": false,
  "security.workspace.trust.startupPrompt": "never",
  "files.autoSave": "off",
  "git.enabled": false,
  "workbench.editor.restoreViewState": false,
  "editor.scrollBeyondLastLine": false,
  "editor.stickyScroll.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "editor.autoClosingBrackets": "never",
  "editor.autoClosingQuotes": "never",
};

function onPath(name) {
  const found = process.env.PATH.split(path.delimiter).find((dir) => fs.existsSync(path.join(dir, name)));
  return fs.realpathSync(path.join(found, name));
}

/** Polls until `read` gives something that `accept` takes, and gives that. */
export async function eventually(read, accept) {
  const holds = accept instanceof RegExp ? (value) => accept.test(value) : accept;
  for (const deadline = Date.now() + patience; ; await sleep(100)) {
    const value = await read();
    if (holds(value)) return value;
    if (Date.now() > deadline) throw new Error(`Waited in vain for ${accept}. Last seen:\n${value}`);
  }
}

export class Workbench {
  home = fs.mkdtempSync(path.join(os.tmpdir(), "traitlens-vscode"));
  folder = path.join(this.home, "coursework");
  machineSettings = {};

  /**
   * The workspace is a copy of the folder `from`, and `files` maps paths in it to their text.
   * An untrusted workspace opens in restricted mode.
   */
  async start({ vsix, from, files = {}, settings = {}, trusted = true, view = { viewport: { width: 1400, height: 2200 } } }) {
    if (from) fs.cpSync(from, this.folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) this.write(path.join("coursework", name), text);
    this.write("data/User/settings.json", JSON.stringify({ ...quiet, ...settings }));
    this.set({});

    const program = onPath("code-server");
    const env = {
      ...process.env,
      PATH: path.dirname(program) + path.delimiter + process.env.PATH, // it needs its own Node.js
      EXTENSIONS_GALLERY: "{}",
      XDG_CONFIG_HOME: this.home,
      XDG_DATA_HOME: this.home,
    };
    const dirs = ["--user-data-dir", `${this.home}/data`, "--extensions-dir", `${this.home}/extensions`];
    execFileSync(program, [...dirs, "--install-extension", vsix], { env, stdio: "pipe" });
    const flags = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy";
    const trust = trusted ? ["--disable-workspace-trust"] : [];
    this.server = spawn(program, [...dirs, ...flags.split(" "), ...trust], { env, detached: true });
    let log = "";
    for (const stream of [this.server.stdout, this.server.stderr]) stream.on("data", (text) => (log += text));
    const listening = /listening on (http:\/\/127\.0\.0\.1:\d+)/;
    const [, address] = listening.exec(await eventually(() => log, listening));

    // Webviews come from this server too, so no name needs looking up.
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"];
    this.browser = await chromium.launch({ executablePath: onPath("chromium"), args });
    this.page = await this.browser.newPage(view);
    this.page.setDefaultTimeout(patience);
    await this.page.goto(`${address}/?folder=${this.folder}`);
    await this.page.locator(".explorer-item").first().waitFor();
  }

  async stop() {
    clearInterval(this.saving);
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  write(name, text) {
    const file = path.join(this.home, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: 0o755 });
    return file;
  }

  /** Changes the user's settings for this machine, which is a remote one to the workbench. */
  set(changes) {
    const text = JSON.stringify(Object.assign(this.machineSettings, changes));
    const save = () => fs.renameSync(this.write("data/Machine/next", text), `${this.home}/data/Machine/settings.json`);
    save();
    clearInterval(this.saving);
    this.saving = setInterval(save, 3000); // the workbench misses a change that comes before it has begun to watch
  }

  /** Chooses from the list that is open. */
  async pick(filter, label = filter) {
    await this.page.locator(".quick-input-box input").fill(filter);
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: label }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  async command(title) {
    await this.page.locator(".command-center-center").click();
    await this.pick(`>${title}`, title);
  }

  async trust() {
    await this.command("Workspaces: Manage Workspace Trust");
    await this.page.getByRole("button", { name: /^Trust/ }).first().click();
    await this.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor({ state: "detached" });
    const dialog = this.page.locator(".monaco-modal-editor-block");
    await dialog.getByRole("button", { name: /^Close/ }).last().click();
    await dialog.waitFor({ state: "detached" });
  }

  /** Opens a file by its path in the workspace, whichever view the side bar shows. */
  async open(name) {
    await this.page.locator(".command-center-center").click();
    await this.pick(path.join(this.folder, name), path.basename(name));
    await this.page.locator(`.editor-instance .monaco-editor[data-uri$="${name}"]`).first().waitFor();
  }

  async closeEditors() {
    const tabs = () => this.page.locator(".tab").count();
    await this.page.keyboard.press("Escape");
    for (let open; (open = await tabs()) > 0; ) {
      await this.command("View: Revert and Close Editor");
      await eventually(tabs, (count) => count < open);
    }
  }

  get editor() {
    return this.page.locator(".editor-instance .monaco-editor").first();
  }

  line(text) {
    return this.editor.locator(".view-line", { hasText: text }).first();
  }

  /** Puts the cursor at the end of a line. */
  async goTo(text) {
    const lines = (await this.screen()).split("\n").filter((line) => !line.startsWith("» "));
    const down = lines.findIndex((line) => line.includes(text));
    await this.editor.locator(".line-numbers").first().click();
    for (const key of ["Control+Home", ...Array(down).fill("ArrowDown"), "End"]) await this.page.keyboard.press(key);
  }

  /** The editor as it is drawn, from top to bottom: lines of code, and lenses after "» ". */
  screen() {
    return this.editor.evaluate((editor) =>
      [...editor.querySelectorAll(".view-line, .codelens-decoration")]
        .filter((row) => row.checkVisibility({ visibilityProperty: true }))
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((row) => (row.matches(".view-line") ? "" : "» ") + row.textContent.replaceAll("\u00a0", " "))
        .join("\n"),
    );
  }

  waitToSee(pattern) {
    return eventually(() => this.screen(), pattern);
  }

  /** The content of the newest webview. */
  get webview() {
    return this.page.locator("iframe.webview").last().contentFrame().locator("#active-frame").contentFrame();
  }

  /** The content of the view in the side bar, if it was opened before any other webview. */
  get panel() {
    return this.page.locator("iframe.webview").first().contentFrame().locator("#active-frame").contentFrame();
  }

  get messages() {
    return this.page.locator(".notification-list-item-message", { hasText: /traitlens|preview/i });
  }
}
