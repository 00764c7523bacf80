import { ShowMore } from "./ShowMore";

const CAPTION = /^([^:.!?]{1,32}:)( .*)$/s;
/** Splits text into lines, and long lines into pieces. Laying out megabytes of text at once would stall the page. */
const LINE_OR_PIECE = /.{1,2000}/gu;

/** Shows a result's lines, with any leading `Caption:` in bold. */
export function ResultText({ text }: { text: string }) {
  const lines = text.match(LINE_OR_PIECE) ?? [];
  return (
    <div class={/^-?\d+$/.test(text) ? "result total" : "result"}>
      {lines.length === 0 && <p class="quiet">Nothing.</p>}
      <ShowMore items={lines} step={40}>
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
      </ShowMore>
    </div>
  );
}
