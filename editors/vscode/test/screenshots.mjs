// Run by editors/screenshots.sh, with the folder to write to.
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { samples, Workbench } from "./workbench.mjs";

const bench = new Workbench();

async function shoot(name) {
  await bench.page.mouse.move(700, 0);
  await sleep(2500);
  await bench.page.screenshot({ path: path.join(process.argv[2], `${name}.png`) });
}

try {
  await bench.start({
    vsix: process.env.TRAITLENS_VSIX,
    from: samples,
    settings: {
      "workbench.colorTheme": "Dark Modern",
      "editor.minimap.enabled": false,
      "breadcrumbs.enabled": false,
      "editor.fontFamily": "JetBrains Mono",
      "editor.fontSize": 13,
    },
    view: { viewport: { width: 1366, height: 768 }, deviceScaleFactor: 1.5, colorScheme: "dark" },
  });
  await bench.open("Maze.java");
  await bench.editor.locator(".codelens-decoration a", { hasText: "Project" }).click();
  await bench.panel.locator("#steps", { hasText: "Merge" }).waitFor();
  await bench.command("Notifications: Clear All Notifications");
  await shoot("vscode");

  await bench.open("Library.java");
  await bench.command("View: Toggle Primary Side Bar Visibility");
  await bench.command("traitlens: Preview a Restyle");
  await bench.pick("next-line");
  await bench.webview.locator("#apply").waitFor();
  await shoot("vscode-restyle");
} finally {
  await bench.stop();
}
