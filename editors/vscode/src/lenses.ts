import * as vscode from "vscode";

/**
 * VS Code joins a line's lenses into one row and cuts it off at the editor's edge, which would hide all but the first
 * of the profile's. So the project's goes to the top of the file, and the others below the type's line.
 */
export function spreadOut(lenses: vscode.CodeLens[]): vscode.CodeLens[] {
  const typeLine = lenses[0]?.range.start.line;
  return lenses.map((lens, index) => {
    const detail: unknown = lens.command?.arguments?.[1];
    if (index === 0 || lens.range.start.line !== typeLine || typeof detail === "number") {
      return lens;
    }
    const free = detail === "project" && typeLine > 0 ? 0 : typeLine + 1;
    return new vscode.CodeLens(new vscode.Range(free, 0, free, 0), lens.command);
  });
}
