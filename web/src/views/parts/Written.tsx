// Shows a row's text to someone who does not write directives: each one is drawn as a blank to be filled in.

import type { ComponentChildren } from "preact";
import type { Argument, Directive, ParsedText, TextNode } from "../../worker/notation";

/** Directives that are drawn as their text alone, with no blank. */
const INVISIBLE = ["cap", "title", "upper", "lower", "dice"];
/** Directives whose blank is clear without their word. */
const UNNAMED = ["table", "row", "roll", "oneof"];
/** The word of `{{=…}}`, whose blank holds only its expression. */
const PRINT = "=";

export function Written({ text: { typed, nodes } }: { text: ParsedText }) {
  if (nodes.every((node) => typeof node === "string")) return <>{nodes}</>;
  return <span title={typed}>{nodes.map(drawNode)}</span>;
}

const drawNode = (node: TextNode): ComponentChildren => (typeof node === "string" ? node : drawDirective(node));

function drawDirective({ word, condition, arguments: all }: Directive): ComponentChildren {
  const shown = (word === "row" ? all.filter(({ isTarget }) => isTarget) : all).map(drawArgument);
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
