// A student's repository in a course, which editors/course_test.go makes. `go test ./editors -run VSCode` runs these.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Workbench } from "./workbench.mjs";

const bench = new Workbench();
const inPanel = (selector, hasText) => bench.panel.locator(selector, { hasText }).first();
const cursorAt = (line) => bench.page.locator(".statusbar-item", { hasText: `Ln ${line}, ` }).waitFor();

before(() =>
  bench.start({
    vsix: process.env.TRAITLENS_VSIX,
    from: process.env.TRAITLENS_COURSEWORK,
    trusted: false,
    view: { viewport: { width: 1366, height: 768 } },
  }),
);
after(() => bench.stop());

test("a hard method is ranked in the class, and its reasons lead to their lines", async () => {
  await bench.open("Maze.java");
  await bench.editor.locator(".codelens-decoration a", { hasText: /harder to read than .* of CS 101/ }).click();
  await inPanel("#method li", "Nested branches").locator(".jump").click();
  await cursorAt(17);
  await inPanel("#findings", "The course's style").waitFor();
});

test("a project's next step is one click from its code", async () => {
  await inPanel("#scope-project").click();
  await inPanel("#steps li", "Merge readersOf()").locator(".jump").first().click();
  await bench.page.locator(".tab.active", { hasText: "Library.java" }).waitFor();
  await cursorAt(56);
});

test("the history is shown only once the workspace is trusted", async () => {
  await sleep(3000); // the server looks for commits each second
  assert.equal(await bench.panel.locator("#history").count(), 0);
  await bench.trust();
  await inPanel("nav a", "History").click();
  await inPanel("#history", /2 commits.*Code lines/s).waitFor();

  await bench.line("readersOf").click();
  await bench.page.keyboard.press("Control+Home");
  await bench.line("public class Library").getByText("Library").hover();
  await bench.page.locator(".monaco-hover", { hasText: /Since the last commit.*1 finding fixed/s }).waitFor();
});
