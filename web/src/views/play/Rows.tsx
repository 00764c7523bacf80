import { latest } from "../../app/play";
import { formatNumber } from "../../app/format";
import type { ListedTable, RowPage, DisplayRow } from "../../worker/tables";
import { Chance } from "../parts/Chance";
import { Written } from "../parts/Written";

export const ROWS_PER_PAGE = 100;

export function Rows({ table, page, onPage }: { table: ListedTable; page: RowPage; onPage: (from: number) => void }) {
  const hasChances = table.kind === "table" || table.kind === "names";
  const rolled = latest.value?.rows.filter((row) => row.key === table.key && row.table === page.subtable) ?? [];
  return (
    <>
      <div class="scroller" role="group" aria-label="Rows" tabIndex={0}>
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
          <tbody>
            {page.rows.map((row) => (
              <tr class={rolled.some((it) => it.row === row.number) ? "rolled" : undefined}>
                <td class="range">{row.range?.replace(/(\d)-/, "$1–") ?? row.number}</td>
                {row.cells.map((cell, at) => (
                  <td>
                    <Written text={cell} />
                    {at === 0 && <Notes row={row} />}
                  </td>
                ))}
                {hasChances && (
                  <td class="number">
                    <Chance probability={row.probability} most={page.maxProbability} fraction={row.chance} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {page.rows.some((row) => row.when ?? row.weight ?? row.once) && (
        <p class="quiet">These chances leave out what depends on the game. The chart takes that in.</p>
      )}
      {page.total > ROWS_PER_PAGE && <Pagination page={page} onPage={onPage} />}
    </>
  );
}

function Notes({ row }: { row: DisplayRow }) {
  return (
    <>
      {row.description && (
        <small>
          <Written text={row.description} />
        </small>
      )}
      {row.when && <small>Only if {row.when}</small>}
      {row.weight && <small>Weight times {row.weight}</small>}
      {row.once && <small>Only once</small>}
      {row.subtables.length > 0 && <small>Then {row.subtables.join(", ")}</small>}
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
