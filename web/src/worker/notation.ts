// Parses texts and prints targets with the engine's own notation code. The npm package does not export that, so this
// calls the WebAssembly directly.

import { parseText, printTarget } from "tablecast-wasm";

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

/** What the user has chosen to roll on a table. */
export interface Aim {
  key: string;
  subtable?: string;
  modifier?: number;
  /** A number rolled by hand, as typed. */
  rolled?: string;
}

export const target = (aim: Aim) => printTarget(aim.key, aim.subtable, rollOf(aim));

/** Returns what replaces the table's own roll, if anything does. */
function rollOf({ modifier = 0, rolled }: Aim): string | undefined {
  const added = modifier > 0 ? `+${modifier}` : `${modifier}`;
  if (rolled === undefined) return modifier === 0 ? undefined : added;
  if (modifier === 0) return /^0+$/.test(rolled) ? rolled : `=${rolled}`;
  // On percentile dice `00` is a hundred.
  return `=${/^00+$/.test(rolled) ? 10 ** rolled.length : rolled}${added}`;
}
