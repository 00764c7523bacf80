import { useRef, useState } from "preact/hooks";
import { aimOf } from "../../app/aims";
import { findingsIn, tablesByFile } from "../../app/catalog";
import { attempt } from "../../app/notices";
import { reset } from "../../app/play";
import { isPrinting, printOnly } from "../../app/printing";
import { playWorker } from "../../engine/engine";
import { state } from "../../storage/data";
import type { Aim } from "../../storage/entry";
import { savedPage } from "../../storage/saved-page";
import type { RowPage } from "../../worker/rows";
import type { Finding, ListedTable } from "../../worker/tables";
import { BackLink } from "../parts/BackLink";
import { Findings } from "../parts/Findings";
import { Fold } from "../parts/Fold";
import { useAsync } from "../parts/hooks";
import { Message } from "../parts/Message";
import { openAt } from "../write/position";
import { Example, FixedText } from "./Example";
import { Heading, Links } from "./Heading";
import { NameControls } from "./NameControls";
import { RollControls } from "./RollControls";
import { Rows, ROWS_PER_PAGE } from "./Rows";

/** The browser's own print command does not wait, so this many rows are always ready. The Print button fetches more. */
const [ROWS_READY_TO_PRINT, MAX_PRINTED_ROWS] = [1000, 20_000];

/** Shows one table's rows and findings, with the controls to roll it. */
export function TablePane({ table }: { table: ListedTable }) {
  const { subtable, modifier } = aimOf(table);
  const aim = { key: table.key, subtable, modifier };
  const [start, setStart] = useState({ subtable, from: 0 });
  const [whole, setWhole] = useState<{ of: RowPage; rows: RowPage }>();
  const from = start.subtable === subtable ? start.from : 0;
  const ask = async () => {
    const first = await playWorker.ask("rowPage", aim, from, ROWS_PER_PAGE);
    const isAll = first.total <= ROWS_PER_PAGE;
    return { first, printed: isAll ? first : await playWorker.ask("rowPage", aim, 0, ROWS_READY_TO_PRINT) };
  };
  const { value, error } = useAsync(ask, [table, subtable, modifier, from]);
  // Half-typed modifiers are errors. The controls stay as they were meanwhile, so that the box keeps the focus.
  const lastPage = useRef<RowPage | undefined>(undefined);
  const page = (lastPage.current = value?.first ?? lastPage.current);
  const shown = isPrinting.value ? (whole && whole.of === page ? whole.rows : value?.printed) : value?.first;
  const print = () =>
    attempt("print", async () => {
      if (page) setWhole({ of: page, rows: await playWorker.ask("rowPage", aim, 0, MAX_PRINTED_ROWS) });
      printOnly("table");
    });
  const findings = findingsOf(table);
  const rows = shown && <Rows table={table} aim={aim} page={shown} onPage={(from) => setStart({ subtable, from })} />;
  return (
    <section class="page sheet" aria-labelledby="sheet-title">
      {!savedPage && <BackLink view="play" />}
      <Heading table={table} />
      <FixedText table={table} subtable="$header" />
      {findings.length > 0 && <Findings findings={findings} onOpen={openAt} />}
      {table.kind === "names" ? <NameControls table={table} /> : <RollControls table={table} page={page} />}
      {page && (page.mode !== "random" || page.rows.some((row) => row.once)) && (
        <ListState table={table} mode={page.mode} aim={aim} />
      )}
      {error && (
        <p class="fault">
          <Message text={error} />
        </p>
      )}
      {!savedPage && <Links table={table} target={page?.target ?? table.target} onPrint={print} />}
      {page && isGenerator(table, page) ? (
        !savedPage && (
          <>
            <Example table={table} />
            <Fold title="How it is written">{() => rows}</Fold>
          </>
        )
      ) : savedPage ? (
        <Fold title="The table">{() => rows}</Fold>
      ) : (
        rows
      )}
      <FixedText table={table} subtable="$footer" />
    </section>
  );
}

/** A generator's rows are a recipe, not results to choose from, so an example says more about it than they do. */
function isGenerator(table: ListedTable, { rows, total, mode }: RowPage): boolean {
  const { kind, file } = table;
  const hasDirectives = rows.some(({ cells }) => cells.some(({ nodes }) => nodes.some((it) => typeof it !== "string")));
  const isStarter = file === null && mode === "random";
  const isProgram = /\.ipt$/i.test(file ?? "") && aimOf(table).subtable === undefined;
  return isProgram || kind === "record" || kind === "macro" || (hasDirectives && (total === 1 || isStarter));
}

/** Returns the findings between a table's first line and the start of the next table in its file. */
function findingsOf({ file, line }: ListedTable): Finding[] {
  if (file === null || line === null) return [];
  const starts = (tablesByFile.value.get(file) ?? []).map((other) => other.line ?? 0);
  const from = starts.some((start) => start < line) ? line : 0;
  const to = starts.reduce((next, start) => (start > line ? Math.min(next, start) : next), Infinity);
  return (findingsIn(file) ?? []).filter((finding) => finding.line >= from && finding.line < to);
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
function ListState({ table, mode, aim }: { table: ListedTable; mode: string; aim: Aim }) {
  const { value: cards } = useAsync(
    () => playWorker.ask("cardsLeft", state.value, aim),
    [table, aim.subtable, state.value],
  );
  return (
    <div class="memory">
      {cards && <meter aria-label="Cards left" value={cards.left} max={cards.total} />}
      <p>
        {cards ? `${cards.left} of ${cards.total} left` : MODE_DESCRIPTIONS[mode]}
        {cards?.left === 0 && ". The next draw reshuffles."}
      </p>
      <button onClick={() => reset(table)}>Reset</button>
    </div>
  );
}
