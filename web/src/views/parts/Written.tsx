// A row's text for someone who does not write directives: each is drawn as a blank to be filled in.
// This is for looks only. What is no well-formed directive is shown as typed.

import type { ComponentChildren } from "preact";

/** An escape, a directive's opener, or any other brace. */
const TOKEN = /(\\.|\{\{?[a-z]+:|[{}])/;
const [MOST_CHARACTERS, DEEPEST] = [2000, 12];

const UNSEEN = ["cap", "title", "upper", "lower", "dice"];
const UNNAMED = ["table", "row", "roll", "oneof"];

export function Written({ text }: { text: string }) {
  if (text.length > MOST_CHARACTERS) return <>{text.slice(0, MOST_CHARACTERS)}…</>;
  if (!text.includes("{")) return <>{text}</>;
  return <span title={text}>{withBlanks(text) ?? text}</span>;
}

function withBlanks(text: string): ComponentChildren[] | undefined {
  const tokens = text.split(TOKEN).filter(Boolean);
  const outer: { opener: string; parts: ComponentChildren[] }[] = [];
  let inner = { opener: "", parts: [] as ComponentChildren[] };
  for (let token; (token = tokens.shift());) {
    if (token.startsWith("{")) {
      if (outer.push(inner) > DEEPEST) return undefined;
      inner = { opener: token, parts: [] };
    } else if (token === "}") {
      const around = outer.pop();
      if (!around || (inner.opener.startsWith("{{") && tokens.shift() !== "}")) return undefined;
      around.parts.push(blank(inner.opener, inner.parts));
      inner = around;
    } else {
      inner.parts.push(inner.opener.length > 1 && !token.startsWith("\\") ? token.replaceAll("|", " / ") : token);
    }
  }
  return outer.length === 0 ? inner.parts : undefined;
}

function blank(opener: string, [first, ...rest]: ComponentChildren[]): ComponentChildren {
  const word = opener.replace(/[{:]/g, "");
  const isPath = typeof first === "string" && /^\w+\.\w/.test(first);
  if (word === "" && !isPath) return ["{", first, rest, "}"];
  if (UNSEEN.includes(word)) return [first, rest];
  return (
    <span class="blank">
      {word && !UNNAMED.includes(word) && `${word}: `}
      {typeof first === "string" ? plainly(word, first) : first}
      {rest}
    </span>
  );
}

/** A table's name without the syntax around it. */
function plainly(word: string, start: string): string {
  if (word === "row") return plainly("table", start.replace(/^[^:]*:/, ""));
  return word === "table" ? start.replace(/^this:/, "").replaceAll("_", " ") : start;
}
