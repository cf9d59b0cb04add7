// `go test ./editors -run VSCode` builds the .vsix and runs these.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { samples, Workbench } from "./workbench.mjs";

const library = fs.readFileSync(path.join(samples, "Library.java"), "utf8");
const profileLens = /^» Big Five O \S+ C \S+ E \S+ A \S+ N \S+ \(?±\d+.* by /m;
const lendLens = /» .*nesting 1 · complexity 3.*\n +public boolean lend/;
const code = (screen) => screen.replace(/^» .*\n/gm, "");

// The workspace is not trusted, and it asks for its own program to be run.
const bench = new Workbench();
const planted = bench.write("coursework/planted", '#!/bin/sh\ntouch "$0.ran"\n');

before(async () => {
  await bench.start({
    vsix: process.env.TRAITLENS_VSIX,
    trusted: false,
    files: {
      "Library.java": library,
      "Maze.java": fs.readFileSync(path.join(samples, "Maze.java"), "utf8"),
      ".vscode/settings.json": JSON.stringify({ "traitlens.serverPath": planted }),
    },
  });
});
after(() => bench.stop());

beforeEach(async () => {
  await bench.open("Library.java");
  await bench.waitToSee(lendLens);
});
afterEach(() => bench.closeEditors());

async function typeALoop() {
  await bench.goTo("loans.add(");
  await bench.page.keyboard.type("\nwhile (today > 0) { if (today > 9) today--; }");
}

test("lenses, a hover and the status bar follow typing in an untrusted workspace", async () => {
  await bench.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
  await bench.waitToSee(/^» Project, 2 files.*\nimport .*\n» Big Five[^\n]*\npublic class Library \{\n[^»]/s);
  await bench.page.locator(".statusbar-item[id*=traitlens]", { hasText: "average" }).waitFor();

  await bench.line("public class Library").getByText("Library").hover();
  await bench.page.locator(".monaco-hover", { hasText: /Agreeableness.*±.*guessing the average/s }).waitFor();
  await bench.page.mouse.move(0, 0);

  await typeALoop();
  await bench.waitToSee(/» .*nesting 2 · complexity 5.*\n +public boolean lend/);
});

test("lenses hold still while a method is typed", async () => {
  const methodLenses = (screen) => screen.match(/^» \d+ lines? ·.*\n +(public|private) .*$/gm) ?? [];
  const methods = library.match(/^ +(public|private) .*\) \{$/gm).length;
  const atFirst = methodLenses(await bench.waitToSee((screen) => methodLenses(screen).length === methods));
  await bench.goTo("record Loan");
  await bench.page.keyboard.type("\n\n");
  for (const key of 'int owed(String who) {\nif (who.equals("me")) {\nreturn 0;\n}\nreturn fineOf(who);\n}') {
    await bench.page.keyboard.type(key);
    await sleep('({"'.includes(key) ? 900 : 0); // long enough for VS Code to ask again, about a broken file
    // Waiting only lets the screen catch up: with no further key, a lens that the server dropped would stay away.
    await bench.waitToSee((screen) => isDeepStrictEqual(methodLenses(screen), atFirst) && profileLens.test(screen));
  }
  await bench.waitToSee(/» 6 lines · nesting 1 · complexity 2.*\n +int owed/);
});

async function previewNextLineBraces() {
  await bench.command("traitlens: Preview a Restyle");
  await bench.pick("next-line");
  await bench.webview.locator("main", { hasText: /Openness.*-public class Library \{\+public class Library/s }).waitFor();
  await bench.webview.locator("#apply:focus").waitFor();
}

test("a restyle is previewed, applied as one edit and undone in one step", async () => {
  await previewNextLineBraces();
  await bench.waitToSee((screen) => code(screen) === library);
  await bench.webview.locator(".diff", { hasText: "List<String> titlesHeldBy" }).waitFor();
  await bench.webview.locator("#apply").click();
  await bench.waitToSee(/public class Library\n\{.*private Loan find\(String title\)\n +\{/s);
  await bench.editor.and(bench.page.locator(".focused")).waitFor();
  await bench.page.keyboard.press("Control+z");
  await bench.waitToSee((screen) => code(screen) === library);
});

test("a preview is not applied to a file that has changed since", async () => {
  await previewNextLineBraces();
  await typeALoop();
  await bench.webview.locator("#apply").click();
  await bench.messages.filter({ hasText: "has changed since" }).waitFor();
  assert.match(await bench.screen(), /public class Library \{/);
  await bench.command("Notifications: Clear All Notifications");
});

test("settings apply at once", async () => {
  await bench.command("traitlens: Toggle Lenses");
  await bench.waitToSee((screen) => !screen.includes("»"));
  await bench.command("traitlens: Toggle Lenses");
  await bench.waitToSee(profileLens);

  bench.set({ "traitlens.traits": false, "traitlens.inlayHints": true });
  await bench.waitToSee((screen) => !screen.includes("Big Five") && /public boolean lend.*\d+ lines/.test(screen));
  bench.set({ "traitlens.traits": true, "traitlens.inlayHints": false });
  await bench.waitToSee(profileLens);
});

test("the walkthrough explains the estimates, and its untitled buffer is measured", async () => {
  await bench.command("Welcome: Open Walkthrough");
  await bench.pick("traitlens");
  await bench.page.getByText("What the estimates are, and are not").click();
  await bench.webview.getByText("a personality test").waitFor();
  await bench.page.getByText("See your style", { exact: true }).click();
  await bench.page.getByText("New Java File").click();
  await bench.editor.and(bench.page.locator('[data-uri^="untitled"]')).click();
  await bench.page.keyboard.type("class A {\nint a;\n}");
  await bench.waitToSee(/» Not enough code yet.*\nclass A/);
});

async function pressInWalkthrough(step, button) {
  await bench.command("Welcome: Open Walkthrough");
  await bench.pick("traitlens");
  await bench.page.getByText(step).click();
  await bench.page.getByText(button, { exact: true }).click();
}

test("the walkthrough's restyle finds the Java file that it covers", async () => {
  await pressInWalkthrough("Change one habit", "Preview a Restyle");
  await bench.pick("indentation=2");
  await bench.webview.locator(".diff", { hasText: /-····private[^+]*\+··private/ }).waitFor();
});

test("the walkthrough's profile finds the Java file that it covers", async () => {
  await pressInWalkthrough("What the estimates are, and are not", "Show Profile");
  await bench.webview.locator("h1", { hasText: "Library.java" }).waitFor();
});

test("a missing or crashed server gets one message, and is not started again", async () => {
  const installed = fs.readdirSync(path.join(bench.home, "extensions")).find((name) => name.startsWith("traitlens"));
  const real = path.join(bench.home, "extensions", installed, "bin", "traitlens");
  const noteStart = '#!/bin/sh\necho $$ >>"$0.starts"\n';
  const starts = (program) => fs.readFileSync(`${program}.starts`, "utf8").trim().split("\n");
  async function expectOnly(message) {
    await bench.messages.filter({ hasText: message }).waitFor();
    await bench.page.locator(".statusbar-item[id*=traitlens] .codicon-warning").waitFor();
    await sleep(1000); // time for a second message or start to show
    assert.equal(await bench.messages.count(), 1);
    await bench.command("Notifications: Clear All Notifications");
    await bench.messages.waitFor({ state: "detached" });
  }

  bench.set({ "traitlens.serverPath": "./planted" }); // missing, as a relative path never leads into the workspace
  await expectOnly("traitlens.serverPath");

  const failing = bench.write("failing", `${noteStart}exit 2\n`);
  bench.set({ "traitlens.serverPath": failing });
  await expectOnly("traitlens.serverPath");
  assert.equal(starts(failing).length, 1);

  const working = bench.write("working", `${noteStart}exec "${real}" "$@"\n`);
  bench.set({ "traitlens.serverPath": working });
  await bench.page.locator(".statusbar-item[id*=traitlens]", { hasText: "average" }).waitFor();
  process.kill(Number(starts(working)[0]), "SIGKILL");
  await expectOnly("stopped");
  assert.equal(starts(working).length, 1);

  await bench.command("traitlens: Restart Server");
  await bench.page.locator(".statusbar-item[id*=traitlens]", { hasText: "average" }).waitFor();
  assert.equal(starts(working).length, 2);
});

test("the workspace's own choice of program is never run, even once it is trusted", async () => {
  bench.set({ "traitlens.serverPath": "" });
  await bench.trust();
  await bench.page.reload();
  await bench.open("Maze.java");
  await bench.waitToSee(profileLens);
  assert.ok(!fs.existsSync(`${planted}.ran`));
});
