import { formatNumber } from "../../app/format";
import { latest } from "../../app/play";
import { playWorker } from "../../engine/engine";
import { state } from "../../storage/data";
import type { Aim } from "../../storage/entry";
import { savedPage } from "../../storage/saved-page";
import type { DisplayRow, RowPage } from "../../worker/rows";
import type { ListedTable } from "../../worker/tables";
import { Chance } from "../parts/Chance";
import { useAsync } from "../parts/hooks";
import { Written } from "../parts/Written";

export const ROWS_PER_PAGE = 100;

/** A long table is printed in two columns if no row has more characters than this. */
const MAX_NARROW_LENGTH = 60;

interface Props {
  table: ListedTable;
  aim: Aim;
  page: RowPage;
  onPage: (from: number) => void;
}

export function Rows({ table, aim, page, onPage }: Props) {
  const hasChances = table.kind === "table" || table.kind === "names";
  const hidesCode = hasChances && page.total > 1 && (table.file === null || savedPage !== undefined);
  const rolled = latest.value?.rows.filter((row) => row.key === table.key && row.table === page.subtable) ?? [];
  const askCards = () => playWorker.ask("cardsOfRows", state.value, aim, page.from, page.rows.length);
  const { value: cards } = useAsync(askCards, [page, page.mode !== "random" && state.value]);
  const isNarrow = page.rows.every(({ cells }) => cells.map(({ typed }) => typed).join().length <= MAX_NARROW_LENGTH);
  const drawRow = (row: DisplayRow, index: number) => {
    const [left, all] = cards?.[index] ?? [1, 1];
    const classes = [rolled.some((it) => it.row === row.number) && "rolled", left === 0 && all > 0 && "dealt"];
    return (
      <tr class={classes.filter(Boolean).join(" ") || undefined}>
        <td class="range">{row.range?.replace(/(\d)-/, "$1–") ?? row.number}</td>
        {row.cells.map((cell, at) => (
          <td>
            <Written text={cell} hidesCode={hidesCode} />
            {at === 0 && left < all && <span class="tag">{left === 0 ? "dealt" : `${left} of ${all} left`}</span>}
            {at === 0 && <Notes row={row} hidesCode={hidesCode} />}
          </td>
        ))}
        {hasChances && (
          <td class="number">
            <Chance probability={row.probability} most={page.maxProbability} fraction={row.chance} />
          </td>
        )}
      </tr>
    );
  };
  return (
    <>
      <div
        class={isNarrow && page.total > 30 ? "scroller narrow" : "scroller"}
        role="group"
        aria-label="Rows"
        tabIndex={0}
      >
        <table class={page.columns.length > 2 ? "rows crowded" : "rows"}>
          <thead>
            <tr>
              <th class="range">{page.dice ?? "No."}</th>
              {page.columns.map((column) => (
                <th>{column}</th>
              ))}
              {hasChances && <th class="number">Chance</th>}
            </tr>
          </thead>
          <tbody>{page.rows.map(drawRow)}</tbody>
        </table>
      </div>
      {page.rows.some((row) => row.when ?? row.weight ?? row.once) && (
        <p class="quiet">These chances leave out what depends on the game. The chart takes that in.</p>
      )}
      {page.total > page.rows.length && <Pagination page={page} onPage={onPage} />}
    </>
  );
}

function Notes({ row, hidesCode }: { row: DisplayRow; hidesCode: boolean }) {
  return (
    <>
      {row.description && (
        <small>
          <Written text={row.description} hidesCode={hidesCode} />
        </small>
      )}
      {row.when && <small>{hidesCode ? "Only at times" : `Only if ${row.when}`}</small>}
      {row.weight && !hidesCode && <small>Weight times {row.weight}</small>}
      {row.once && <small>Only once</small>}
      {row.subtables.length > 0 && <small>Then {row.subtables.join(", ").replaceAll("_", " ")}</small>}
    </>
  );
}

function Pagination({ page: { from, rows, total }, onPage }: { page: RowPage; onPage: (from: number) => void }) {
  const last = Math.floor((total - 1) / ROWS_PER_PAGE) * ROWS_PER_PAGE;
  const pageButton = (label: string, to: number) => (
    <button aria-disabled={to === from} onClick={() => onPage(to)}>
      {label}
    </button>
  );
  return (
    <div class="row pages">
      <p class="quiet">
        Rows {formatNumber(from + 1)} to {formatNumber(from + rows.length)} of {formatNumber(total)}
      </p>
      {pageButton("First", 0)}
      {pageButton("Previous", Math.max(0, from - ROWS_PER_PAGE))}
      {pageButton("Next", Math.min(last, from + ROWS_PER_PAGE))}
      {pageButton("Last", last)}
    </div>
  );
}
