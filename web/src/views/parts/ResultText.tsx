import { Some } from "./Some";

const CAPTION = /^([^:.!?]{1,32}:)( .*)$/s;
/** Laying out megabytes of text at once would stall the page. */
const LINE_OR_PIECE = /.{1,2000}/gu;

/** A result's lines, with their captions picked out. */
export function ResultText({ text }: { text: string }) {
  const lines = text.match(LINE_OR_PIECE) ?? [];
  return (
    <div class={/^-?\d+$/.test(text) ? "result total" : "result"}>
      {lines.length === 0 && <p class="quiet">Nothing.</p>}
      <Some items={lines} step={40}>
        {(shown) =>
          shown.map((line) => {
            const [, caption, rest] = CAPTION.exec(line) ?? [];
            return caption ? (
              <p>
                <b>{caption}</b>
                {rest}
              </p>
            ) : (
              <p class="bare">{line}</p>
            );
          })
        }
      </Some>
    </div>
  );
}
