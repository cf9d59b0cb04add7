// The lenses and the panel in a laptop's window with the default layout. `go test ./editors -run VSCode` runs these.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, samples, Workbench } from "./workbench.mjs";

const [library, maze] = ["Library.java", "Maze.java"].map((name) => fs.readFileSync(path.join(samples, name), "utf8"));
const prints = Array.from({ length: 20 }, (_, i) => `        System.out.println(args[${i}] + ${i});\n`).join("");
const main = `public class Main {\n    public static void main(String[] args) {\n${prints}        // int x = next(x);\n    }\n}\n`;

const bench = new Workbench();
const lenses = () => bench.editor.locator(".codelens-decoration a");
const lens = (hasText) => lenses().filter({ hasText }).first();
const inPanel = (selector, hasText) => bench.panel.locator(selector, { hasText }).first();
const statusBar = (hasText) => bench.page.locator(".statusbar-item", { hasText });
const marks = () => bench.editor.locator(".view-overlays [class*=TextEditorDecorationType]").count();
const showExplorer = () => bench.command("View: Show Explorer");
const save = (name, text) => bench.write(path.join("coursework", name), text);
const remove = (name) => fs.rmSync(path.join(bench.folder, name), { recursive: true });

before(() =>
  bench.start({
    vsix: process.env.TRAITLENS_VSIX,
    files: { "Library.java": library, "a1/Main.java": main, "a2/Main.java": maze },
    view: { viewport: { width: 1366, height: 768 } },
  }),
);
after(() => bench.stop());

beforeEach(async () => {
  await bench.open("a1/Main.java");
  await lens("Big Five").click();
  await inPanel("h1", "Main.java").waitFor();
});
afterEach(() => bench.closeEditors());

test("every lens and inlay hint is whole beside the Explorer and the minimap", async () => {
  await showExplorer();
  bench.set({ "traitlens.inlayHints": true });
  for (const name of ["Library.java", "a1/Main.java"]) {
    await bench.open(name);
    const screen = await bench.waitToSee((seen) => /» Project/.test(seen) && /^[^»].*N \S+ ±\d/m.test(seen));
    assert.doesNotMatch(screen, /…/);
    const edge = (await bench.editor.locator(".minimap").boundingBox()).x;
    const measure = () => lenses().evaluateAll((all) => all.map((shown) => shown.getBoundingClientRect().right));
    const ends = await eventually(measure, (drawn) => drawn.length >= 3);
    assert.ok(Math.max(...ends) <= edge, `${ends} against ${edge}`);
  }
  bench.set({ "traitlens.inlayHints": false });
  await bench.waitToSee(/class Main \{\n/);
});

test("a method's lens opens the panel on that method, which it follows through edits", async () => {
  await lens(/nesting \d/).click();
  await inPanel("#method", /main\(\) line 2.*\d+ lines/s).waitFor();
  await bench.goTo("class Main");
  await bench.page.keyboard.type("\nvoid other() { other(); }");
  await inPanel("#method", "main() line 3").waitFor();
  await inPanel("#method .close").click();
  await inPanel("#method").waitFor({ state: "detached" });
});

test("findings are counted, listed, and reached from the panel and with F8", async () => {
  await statusBar("1 finding").waitFor();
  await inPanel("nav a", "1 finding").click();
  await inPanel("#findings .jump", "line 23").click();
  await statusBar(/Ln 23, Col 9/).waitFor();
  await bench.goTo("class Main");
  await bench.page.keyboard.press("F8");
  await statusBar(/Ln 23, /).waitFor();
});

test("a feature's marks follow typing, go with the panel, and are explained where there are none", async () => {
  await inPanel("#choose-loops").press("Enter");
  await inPanel("#marks p:visible", "nothing to mark").waitFor();
  await bench.goTo("args[2]");
  await bench.page.keyboard.type("\nwhile (args == null) { main(args); }");
  await inPanel("#marks p:visible", "1 place marked").waitFor();
  await inPanel("#moved").waitFor();
  await eventually(marks, (count) => count > 0);
  await bench.goTo("class Main");
  await inPanel("#habit-loops .see", "See 1 place").click();
  await statusBar(/selected/).waitFor();
  await inPanel("#back").click();
  await showExplorer();
  await eventually(marks, (count) => count === 0);
});

test("a what-if is labelled, and ends with its file or with a restyle", async () => {
  async function suppose() {
    await inPanel("#slider-whitespace-ratio").press("Home");
    await inPanel("#traits h2", "what if").waitFor();
  }
  const ended = () => inPanel("#traits h2", /guesses$/).waitFor();
  await suppose();
  await bench.open("a2/Main.java");
  await ended();
  await suppose();
  await bench.command("traitlens: Preview a Restyle");
  await bench.pick("comments=none");
  await bench.webview.locator("#apply").click();
  await ended();
});

test("the panel follows the active file, says so when there is none, and outlasts a reload", async () => {
  await bench.page.locator(".tabs-container").dblclick();
  await inPanel("p", "Open a Java file").waitFor();
  await bench.command("Change Language Mode");
  await bench.pick("java", /Java\s*\(java\)/);
  await inPanel("h1", "Untitled-1").waitFor();
  await bench.closeEditors();
  await inPanel("p", "Open a Java file").waitFor();

  await bench.open("Library.java");
  await inPanel("h1", "Library.java").click();
  await bench.open("a2/Main.java");
  await inPanel("h1", "Main.java").waitFor();
  assert.equal(await bench.page.locator(".editor-group-container").count(), 1);
  await sleep(6000); // the workbench stores its tabs every five seconds
  await bench.page.reload();
  await inPanel("h1", "Main.java").waitFor();
});

test("the project follows files and settings that change outside the editor", async () => {
  save("Extra.java", "class Extra { int size; }");
  await bench.open("Extra.java");
  await inPanel("h1", "Extra.java").waitFor();
  await inPanel("#scope-project").click();
  await inPanel("header", "4 files").waitFor();
  remove("Extra.java");
  await inPanel("#notes", "moved or deleted").waitFor();
  await bench.open("a1/Main.java");
  await inPanel("header", "3 files").waitFor();

  save(".traitlens.toml", 'traits = false\nstarter = "handout"\n');
  await statusBar("1 mistake in the settings").waitFor();
  await inPanel("#traits").waitFor({ state: "detached" });
  await inPanel("#notes .jump", ".traitlens.toml:2").click();
  await statusBar(/Ln 2, /).waitFor();
  await bench.editor.locator(".squiggly-error").first().waitFor();
  save("handout/Library.java", library);
  await bench.editor.locator(".squiggly-error").first().waitFor({ state: "detached" });
  await bench.open("a1/Main.java");
  await inPanel("#notes", /^Starter code is left out/).waitFor();
  await inPanel("header", "2 files").waitFor();
  await bench.waitToSee(/starter code left out.*» Project: 2 files/s);
  assert.equal(await bench.messages.count(), 0);
});
