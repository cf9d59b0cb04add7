import * as vscode from "vscode";
import { editorsOf } from "./documents";
import type { Server } from "./server";

/** Marks the code that a feature counted. */
export class Highlight implements vscode.Disposable {
  private readonly decoration = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
    outline: "1px solid",
    outlineColor: new vscode.ThemeColor("focusBorder"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.findMatchForeground"),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  private feature: string | null = null;

  constructor(private readonly server: Server) {}

  /** Marks a feature, or none, and scrolls to it if none of its places is in view. */
  async choose(document: vscode.TextDocument, feature: string | null, project: boolean): Promise<void> {
    this.feature = feature;
    const places = await this.refresh(document, project);
    for (const editor of editorsOf(document)) {
      const inView = places.some((place) => editor.visibleRanges.some((view) => view.intersection(place)));
      if (places[0] && !inView) {
        editor.revealRange(places[0], vscode.TextEditorRevealType.InCenter);
      }
    }
  }

  /** With `project`, the places are those behind the project's figure. */
  async refresh(document: vscode.TextDocument, project: boolean): Promise<vscode.Range[]> {
    const feature = this.feature;
    const found = feature ? await this.server.ask("traitlens/places", document, { feature, project }) : undefined;
    if (feature !== this.feature) {
      return [];
    }
    const places = (found ?? []).map(
      ({ start, end }) => new vscode.Range(start.line, start.character, end.line, end.character),
    );
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(this.decoration, editor.document === document ? places : []);
    }
    return places;
  }

  clear(): void {
    this.feature = null;
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(this.decoration, []);
    }
  }

  dispose(): void {
    this.decoration.dispose();
  }
}
