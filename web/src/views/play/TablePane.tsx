import { useState } from "preact/hooks";
import { findingsIn, tablesByFile } from "../../app/catalog";
import { reset } from "../../app/play";
import { link } from "../../app/route";
import { playWorker } from "../../engine/engine";
import { state } from "../../storage/data";
import type { Aim } from "../../worker/notation";
import type { Finding, ListedTable } from "../../worker/tables";
import { BackLink } from "../parts/BackLink";
import { Findings } from "../parts/Findings";
import { useAsync, useFocusOnOpen } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { Message } from "../parts/Message";
import { openAt } from "../write/position";
import { NameControls } from "./NameControls";
import { RollControls } from "./RollControls";
import { Rows, ROWS_PER_PAGE } from "./Rows";

/** Shows one table's rows and findings, with the controls to roll it. */
export function TablePane({ table }: { table: ListedTable }) {
  const [aim, setAim] = useState<Aim>({ key: table.key });
  const [from, setFrom] = useState(0);
  const { value: targetText = table.target } = useAsync(() => playWorker.ask("target", aim), [aim]);
  const { value: page, error } = useAsync(
    () => playWorker.ask("rowPage", targetText, from, ROWS_PER_PAGE),
    [table, targetText, from],
  );
  const findings = findingsOf(table);
  const changeAim = (next: Aim) => {
    if (next.subtable !== aim.subtable) setFrom(0);
    setAim(next);
  };
  return (
    <section class="page" aria-labelledby="sheet-title">
      <BackLink view="play" />
      <Heading table={table} targetText={targetText} />
      {findings.length > 0 && <Findings findings={findings} onOpen={openAt} />}
      {table.kind === "names" ? (
        <NameControls table={table} />
      ) : (
        <RollControls table={table} page={page} aim={aim} onAim={changeAim} />
      )}
      {page && (page.mode !== "random" || page.rows.some((row) => row.once)) && (
        <ListState table={table} mode={page.mode} targetText={targetText} />
      )}
      {error && (
        <p class="fault">
          <Message text={error} />
        </p>
      )}
      {page && <Rows table={table} page={page} onPage={setFrom} />}
    </section>
  );
}

/** Returns the findings between a table's first line and the start of the next table in its file. */
function findingsOf({ file, line }: ListedTable): Finding[] {
  if (file === null || line === null) return [];
  const starts = (tablesByFile.value.get(file) ?? []).map((other) => other.line ?? 0);
  const from = starts.some((start) => start < line) ? line : 0;
  const to = starts.reduce((next, start) => (start > line ? Math.min(next, start) : next), Infinity);
  return (findingsIn(file) ?? []).filter((finding) => finding.line >= from && finding.line < to);
}

function Heading({ table, targetText }: { table: ListedTable; targetText: string }) {
  const { title, key, description, file, line } = table;
  return (
    <div class="heading">
      <h2 id="sheet-title" tabIndex={-1} ref={useFocusOnOpen()}>
        {title}
      </h2>
      <div class="links">
        <a href={link({ view: "odds", item: targetText })}>
          <Icon name="chart" />
          Chart
        </a>
        {file !== null && (
          <button class="plain" onClick={() => openAt({ file, line: line ?? 1 })}>
            <Icon name="pen" />
            Edit
          </button>
        )}
      </div>
      <p class="quiet source">
        <code>{key}</code> · {file ?? "built in"}
      </p>
      {description && (
        <p class="blurb">
          <Message text={description} />
        </p>
      )}
    </div>
  );
}

const MODE_DESCRIPTIONS: Partial<Record<string, string>> = {
  random: "Some rows come up only once",
  stopping: "In order, then the last row for ever",
  cyclic: "In order, round and round",
  once: "In order, then nothing",
  "no-repeat": "Never the same row twice running",
  best: "The row that fits best, unheard ones first",
};

/** For a table that remembers its rolls, shows its mode or the cards left, and a button to reset it. */
function ListState({ table, mode, targetText }: { table: ListedTable; mode: string; targetText: string }) {
  const { value: cards } = useAsync(
    () => playWorker.ask("cardsLeft", state.value, targetText),
    [table, targetText, state.value],
  );
  return (
    <div class="memory">
      {cards && <meter aria-label="Cards left" value={cards.left} max={cards.total} />}
      <p>{cards ? `${cards.left} of ${cards.total} left` : MODE_DESCRIPTIONS[mode]}</p>
      <button onClick={() => reset(table)}>Reset</button>
    </div>
  );
}
