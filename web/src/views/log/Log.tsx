import { useEffect, useRef } from "preact/hooks";
import { clearLog, latest } from "../../app/play";
import { copy } from "../../app/import-export";
import { log } from "../../storage/data";
import { ShowMore } from "../parts/ShowMore";
import { ResultCard } from "./ResultCard";

const wholeLog = () =>
  log.value
    .map(({ title, text }) => `${title}\n${text}`)
    .reverse()
    .join("\n\n");

export function Log() {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => scroller.current?.scrollTo(0, 0), [latest.value]);
  return (
    <>
      <div class="log-heading">
        <h2>Log</h2>
        {log.value.length > 0 && (
          <>
            <button class="plain" onClick={() => copy(wholeLog())}>
              Copy all
            </button>
            <button class="plain" onClick={clearLog}>
              Clear
            </button>
          </>
        )}
      </div>
      <div class="log" ref={scroller}>
        {log.value.length === 0 && <p class="empty">Nothing rolled yet. Tap the die beside any table.</p>}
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
    </>
  );
}
