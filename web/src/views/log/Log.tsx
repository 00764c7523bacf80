import { useEffect, useRef } from "preact/hooks";
import { clearLog, latest } from "../../app/play";
import { copy } from "../../app/exporting";
import { printOnly } from "../../app/printing";
import { log } from "../../storage/data";
import { savedPage } from "../../storage/saved-page";
import { ShowMore } from "../parts/ShowMore";
import { ResultCard } from "./ResultCard";

const wholeLog = () =>
  log.value
    .map(({ name, title, text }) => `${name ?? title}\n${text}`)
    .reverse()
    .join("\n\n");

export function LogButtons() {
  if (log.value.length === 0) return null;
  return (
    <>
      <button class="plain" onClick={() => copy(wholeLog())}>
        Copy all
      </button>
      <button class="plain" aria-label="Print the log" onClick={() => printOnly("log")}>
        Print
      </button>
      <button class="plain" onClick={clearLog}>
        Clear
      </button>
    </>
  );
}

export function Log() {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => scroller.current?.scrollTo(0, 0), [latest.value]);
  return (
    <div class="log" ref={scroller}>
      {log.value.length === 0 && (
        <p class="empty">Nothing rolled yet.{!savedPage && " Tap the die beside any table."}</p>
      )}
      <ShowMore items={log.value} step={30}>
        {(shown) => (
          <ol aria-label="Results">
            {shown.map((entry) => (
              <li key={entry.id}>
                <ResultCard entry={entry} />
              </li>
            ))}
          </ol>
        )}
      </ShowMore>
    </div>
  );
}
