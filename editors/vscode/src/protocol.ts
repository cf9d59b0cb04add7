// What the server adds to LSP; see docs/protocol.md.
import type { Range, WorkspaceEdit } from "vscode-languageclient/node";

export interface Restyle {
  habit: string;
  way: string;
  title: string;
}

export interface Preview {
  title: string;
  markdown: string;
  diff: string;
  edit: WorkspaceEdit | null;
}

/** A method, by its line from 0. With its name too, it is found again after edits have moved it. */
export interface MethodName {
  line: number;
  name?: string;
}

export interface Requests {
  "traitlens/profile": {
    fields: { format: "html"; project: boolean } & Partial<MethodName>;
    answer: { title: string; content: string; method?: MethodName };
  };
  "traitlens/status": { fields: object; answer: { text: string; tooltip: string } };
  "traitlens/places": { fields: { feature: string; project: boolean }; answer: Range[] };
  "traitlens/restyles": { fields: object; answer: Restyle[] };
  "traitlens/previewRestyle": { fields: { habit: string; way: string }; answer: Preview };
}

/** Lines count from 1. The path is empty in the document that was asked about. */
export interface Place {
  path: string;
  line: number;
  last: number;
}

export type PageMessage =
  | { type: "ready" }
  | { type: "highlight"; feature: string | null }
  | { type: "scope"; project: boolean }
  | ({ type: "jump" } & Place);
