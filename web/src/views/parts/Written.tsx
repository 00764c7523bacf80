// Shows a row's text to someone who does not write directives: each one is drawn as a blank to be filled in.

import type { ComponentChildren } from "preact";
import type { Argument, Directive, ParsedText, TextNode } from "../../worker/notation";

/** Directives that are drawn as their text alone, with no blank. */
const INVISIBLE = ["cap", "title", "upper", "lower", "dice"];
/** Directives whose blank is clear without their word. */
const UNNAMED = ["table", "row", "roll", "oneof", "random"];
/** Directives that print nothing. */
const SILENT = ["let", "set", "store", "ask"];
/** The word of `{{=…}}`, whose blank holds only its expression. */
const PRINT = "=";

/** `hidesCode` is for readers who did not write the table: no condition, expression or variable is shown. */
export function Written({ text: { typed, nodes }, hidesCode = false }: { text: ParsedText; hidesCode?: boolean }) {
  if (nodes.every((node) => typeof node === "string")) return <>{nodes}</>;
  return hidesCode ? <>{nodes.map(drawPlainly)}</> : <span title={typed}>{nodes.map(drawNode)}</span>;
}

const drawNode = (node: TextNode): ComponentChildren => (typeof node === "string" ? node : drawDirective(node));

function drawDirective({ word, condition, arguments: all }: Directive): ComponentChildren {
  const wanted = word === "row" ? all.filter(({ isTarget }) => isTarget) : all;
  const shown = wanted.map((it, at) => drawArgument(word === "random" ? { ...it, separator: "|" } : it, at));
  if (INVISIBLE.includes(word)) return shown;
  if (word === PRINT) return <span class="blank">{condition}</span>;
  const name = condition === null ? word : `${word} ${condition}`;
  return (
    <span class="blank">
      {!UNNAMED.includes(word) && (shown.length > 0 ? `${name}: ` : name)}
      {shown}
    </span>
  );
}

function drawArgument({ separator, isTarget, nodes }: Argument, position: number): ComponentChildren {
  const draw = (node: TextNode) => (isTarget && typeof node === "string" ? node.replaceAll("_", " ") : drawNode(node));
  return [position > 0 && (separator === "|" ? " / " : separator), nodes.map(draw)];
}

function drawPlainly(node: TextNode): ComponentChildren {
  if (typeof node === "string") return node;
  const { word, arguments: all } = node;
  const texts = all.map(({ nodes }) => nodes.map(drawPlainly));
  if (SILENT.includes(word)) return null;
  if (INVISIBLE.includes(word)) return texts;
  if (word === "a") return ["a ", texts];
  const [first] = (all.find(({ isTarget }) => isTarget) ?? all[0])?.nodes ?? [];
  const typed = typeof first === "string" ? first : "";
  const shown: Partial<Record<string, ComponentChildren>> = {
    table: typed
      .replace(/[[#@*].*/, "")
      .split(/[/:]/)
      .at(-1)
      ?.replaceAll("_", " "),
    roll: all[0]?.nodes.length === 1 && typed,
    name: "name",
    oneof: texts.map((text, at) => [at > 0 && " / ", text]),
  };
  return <span class="blank">{shown[word === "random" ? "oneof" : word] || "…"}</span>;
}
