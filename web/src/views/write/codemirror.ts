// CodeMirror, set up for table files of any format.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { ChangeSpec, EditorState, Extension, Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Finding } from "../../worker/tables";

/** A pattern for text whose braces pair up, to this depth. */
const balanced = (depth: number): string => (depth === 0 ? "[^{}]*" : `[^{}]*(?:\\{${balanced(depth - 1)}\\}[^{}]*)*`);

/** `{word:…}`, `{{word:…}}`, `{{=…}}` or a setting such as `{{$once}}`, with the directives inside it. */
const DIRECTIVE = new RegExp(`\\{(?=\\{?[a-z][a-z-]*:|\\{[=$])${balanced(8)}\\}`, "g");

function colouring(regexp: RegExp, className: string): Extension {
  const matcher = new MatchDecorator({ regexp, decoration: Decoration.mark({ class: className }) });
  const plugin = (view: EditorView) => ({
    marks: matcher.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = matcher.updateDeco(update, this.marks);
    },
  });
  return ViewPlugin.define(plugin, { decorations: ({ marks }) => marks });
}

export function extensions(label: string): Extension {
  return [
    lineNumbers(),
    lintGutter(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    colouring(/^#{1,6} .*/g, "cm-heading"),
    colouring(DIRECTIVE, "cm-directive"),
  ];
}

/** Converts the engine's line and column (characters, from 1) to the editor's offset (UTF-16 units, from 0). */
export function offsetOf(doc: Text, line: number, column = 1): number {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  let units = 0;
  for (let seen = 1; seen < column && units < text.length; seen++)
    units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  return from + units;
}

export function underline(
  doc: Text,
  { line, column, endLine, endColumn, severity, message, help }: Finding,
): Diagnostic {
  const from = offsetOf(doc, line, column);
  const end = offsetOf(doc, endLine, endColumn);
  const to = end > from ? end : doc.lineAt(from).to;
  return { from, to, severity, message: help ? `${message} (${help})` : message };
}

/** Returns the smallest single change that gives the editor this text, so that the cursor stays where it can. */
export function difference(state: EditorState, text: string): ChangeSpec {
  const [old, next] = [state.doc.toString(), state.toText(text).toString()];
  let [from, kept] = [0, 0];
  const shorter = Math.min(old.length, next.length);
  while (from < shorter && old[from] === next[from]) from++;
  while (from + kept < shorter && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: next.slice(from, next.length - kept) };
}
