import { useState } from "preact/hooks";
import { findingsIn, tablesByFile } from "../../app/catalog";
import { reset } from "../../app/play";
import { link } from "../../app/route";
import { player } from "../../engine/engine";
import { type Aim, target } from "../../engine/target";
import { state } from "../../storage/kept";
import type { Finding, Listed } from "../../worker/look";
import { Back } from "../parts/Back";
import { Findings } from "../parts/Findings";
import { useAnswer, useOpenedFocus } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { Message } from "../parts/Message";
import { openAt } from "../write/place";
import { NameControls } from "./NameControls";
import { RollControls } from "./RollControls";
import { Rows, ROWS_A_PAGE } from "./Rows";

/** One table, to read and to roll. */
export function Sheet({ table }: { table: Listed }) {
  const [aim, setAim] = useState<Aim>({ key: table.key });
  const [from, setFrom] = useState(0);
  const aimed = target(aim);
  const { value: sheet, error } = useAnswer(() => player.ask("sheet", aimed, from, ROWS_A_PAGE), [table, aimed, from]);
  const findings = findingsOf(table);
  const changeAim = (next: Aim) => {
    if (next.subtable !== aim.subtable) setFrom(0);
    setAim(next);
  };
  return (
    <section class="page" aria-labelledby="sheet-title">
      <Back view="play" />
      <Heading table={table} aimed={aimed} />
      {findings.length > 0 && <Findings findings={findings} onOpen={openAt} />}
      {table.kind === "names" ? (
        <NameControls table={table} />
      ) : (
        <RollControls table={table} sheet={sheet} aim={aim} onAim={changeAim} />
      )}
      {sheet && sheet.mode !== "random" && <Memory table={table} mode={sheet.mode} aimed={aimed} />}
      {error && (
        <p class="fault">
          <Message text={error} />
        </p>
      )}
      {sheet && <Rows table={table} sheet={sheet} onPage={setFrom} />}
    </section>
  );
}

/** A file's findings from the table's first line to the next table's. */
function findingsOf({ file, line }: Listed): Finding[] {
  if (file === null || line === null) return [];
  const starts = (tablesByFile.value.get(file) ?? []).map((other) => other.line ?? 0);
  const from = starts.some((start) => start < line) ? line : 0;
  const to = starts.reduce((next, start) => (start > line ? Math.min(next, start) : next), Infinity);
  return (findingsIn(file) ?? []).filter((finding) => finding.line >= from && finding.line < to);
}

function Heading({ table, aimed }: { table: Listed; aimed: string }) {
  const { title, key, description, file, line } = table;
  return (
    <div class="heading">
      <h2 id="sheet-title" tabIndex={-1} ref={useOpenedFocus()}>
        {title}
      </h2>
      <div class="links">
        <a href={link({ view: "odds", item: aimed })}>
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

const ORDERS: Partial<Record<string, string>> = {
  stopping: "In order, then the last row for ever",
  cyclic: "In order, round and round",
  once: "In order, then nothing",
  "no-repeat": "Never the same row twice running",
};

function Memory({ table, mode, aimed }: { table: Listed; mode: string; aimed: string }) {
  const { value: cards } = useAnswer(() => player.ask("cards", state.value, aimed), [table, aimed, state.value]);
  return (
    <div class="memory">
      {cards && <meter aria-label="Cards left" value={cards.left} max={cards.total} />}
      <p>{cards ? `${cards.left} of ${cards.total} left` : ORDERS[mode]}</p>
      <button onClick={() => reset(table)}>Reset</button>
    </div>
  );
}
