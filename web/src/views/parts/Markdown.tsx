// Draws Markdown as elements, from the parser's tree. HTML stays text, and nothing becomes a link or an image.

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren } from "preact";

/** A line's leading `Caption:` is set in bold. */
const CAPTION = /^([^:.!?\n]{1,32}:)( .*)$/s;

const known = (tokens: Token[] = []) => tokens as MarkedToken[];

export function Markdown({ text }: { text: string }) {
  try {
    return <>{blocks(new Lexer({ gfm: true, breaks: true }).lex(text))}</>;
  } catch {
    // The parser recurses, so thousands of nested quotes overflow its stack.
    return <p>{text}</p>;
  }
}

export const InlineMarkdown = ({ text }: { text: string }) => (
  <>{inline(new Lexer({ gfm: true }).inlineTokens(text))}</>
);

const blocks = (tokens: Token[]): ComponentChildren => known(tokens).map(block);

/** A block that starts with a sign, as `- 2 to hit` and `# of orcs` do, or that is only a mark, as `12.` is. */
const ONLY_LOOKS_LIKE_MARKDOWN = /^ *(?:[-+>] *\d.*|\d+[.)]|# (?:of|\d).*|[-+*>]|#+)\s*$/;

function block(token: MarkedToken): ComponentChildren {
  if (ONLY_LOOKS_LIKE_MARKDOWN.test(token.raw)) return <p class="bare">{token.raw.trim()}</p>;
  switch (token.type) {
    case "space":
      return null;
    case "paragraph":
    case "text":
      return lines(token.tokens ?? [token]).map(line);
    case "heading":
      return <p class="result-heading">{inline(token.tokens)}</p>;
    case "blockquote":
      return <blockquote>{blocks(token.tokens)}</blockquote>;
    case "list":
      return list(token);
    case "table":
      return table(token);
    case "hr":
      return <hr />;
    case "code":
      return token.codeBlockStyle === "indented" ? <p>{token.raw.trimEnd()}</p> : <pre>{token.text}</pre>;
    default:
      return <p class="bare">{token.raw.trimEnd()}</p>;
  }
}

function lines(tokens: Token[]): Token[][] {
  const all: Token[][] = [[]];
  for (const token of tokens) {
    if (token.type === "br") all.push([]);
    else all.at(-1)?.push(token);
  }
  return all;
}

function line(tokens: Token[]): ComponentChildren {
  const [first, ...others] = tokens;
  const [, caption, rest = ""] = (first?.type === "text" && CAPTION.exec(first.raw)) || [];
  if (!caption) return <p class={first?.type === "strong" ? undefined : "bare"}>{inline(tokens)}</p>;
  return (
    <p>
      <b>{caption}</b>
      {inline([{ type: "text", raw: rest }, ...others])}
    </p>
  );
}

function list({ ordered, items }: Tokens.List): ComponentChildren {
  // Each item keeps the number that it has in the text, as that may be a roll.
  const drawn = items.map((item) => <li value={ordered ? parseInt(item.raw) : undefined}>{blocks(item.tokens)}</li>);
  // A `-` or `+` may be a sign, so it is the bullet.
  return ordered ? <ol>{drawn}</ol> : <ul data-mark={items[0]?.raw.trimStart()[0]}>{drawn}</ul>;
}

function table({ header, rows }: Tokens.Table): ComponentChildren {
  return (
    <table class="rows">
      <thead>
        <tr>
          {header.map((cell) => (
            <th>{inline(cell.tokens)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.map((cell) => (
              <td>{inline(cell.tokens)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function inline(tokens: Token[]): ComponentChildren {
  return known(tokens).map((token, at) => {
    // In `2d6*10 or 1d4*5` the stars are signs, although Markdown would take them for emphasis.
    const isInWord = /[\p{L}\d)]$/u.test(tokens[at - 1]?.raw ?? "");
    if (token.type === "strong" && !isInWord) return <b>{inline(token.tokens)}</b>;
    if (token.type === "em" && !isInWord) return <i>{inline(token.tokens)}</i>;
    if (token.type === "del" && token.raw.startsWith("~~")) return <s>{inline(token.tokens)}</s>;
    if (token.type === "codespan") return <code>{token.text}</code>;
    if (token.type === "link" && token.raw.startsWith("[") && /[./:#]/.test(token.href))
      return <span title={token.href}>{inline(token.tokens)}</span>;
    if (token.type === "escape" || token.type === "image") return token.text;
    return token.raw;
  });
}
