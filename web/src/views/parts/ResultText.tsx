import { useMemo } from "preact/hooks";
import { Markdown } from "./Markdown";
import { ShowMore } from "./ShowMore";

/** A longer result is shown as plain lines, a part at a time. Parsing and laying out megabytes would stall the page. */
export const MAX_MARKDOWN_LENGTH = 10_000;
const LINE_OR_PIECE = /.{1,2000}/gu;

export function ResultText({ text }: { text: string }) {
  const drawn = useMemo(() => draw(text), [text]);
  return (
    <div class={/^-?\d+$/.test(text) ? "result total" : text.length < 160 ? "result brief" : "result"}>{drawn}</div>
  );
}

function draw(text: string) {
  if (text.trim() === "") return <p class="quiet">Nothing.</p>;
  if (text.length <= MAX_MARKDOWN_LENGTH) return <Markdown text={text} />;
  return (
    <ShowMore items={text.match(LINE_OR_PIECE) ?? []} step={40}>
      {(shown) => shown.map((line) => <p>{line}</p>)}
    </ShowMore>
  );
}
