// Parses texts with the engine's own notation code. The npm package does not export that, so this
// calls the WebAssembly directly.

import { parseText } from "tablecast-wasm";

/** A longer text is cut short, and is not parsed. */
const MAX_CHARACTERS = 2000;

/** A literal text without its escapes, or a directive. A directive with a mistake in it is a literal. */
export type TextNode = string | Directive;

export interface Directive {
  /** Its word, the name of its token, or its path. */
  word: string;
  /** The condition of `if` or `either`, or the expression of `{{=…}}`. */
  condition: string | null;
  arguments: Argument[];
}

export interface Argument {
  /** The `:`, `|` or `;` before it. */
  separator: string;
  isTarget: boolean;
  nodes: TextNode[];
}

export interface ParsedText {
  typed: string;
  nodes: TextNode[];
}

export function parse(typed: string): ParsedText {
  if (typed.length <= MAX_CHARACTERS) return { typed, nodes: JSON.parse(parseText(typed)) as TextNode[] };
  const start = `${typed.slice(0, MAX_CHARACTERS)}…`;
  return { typed: start, nodes: [start] };
}
