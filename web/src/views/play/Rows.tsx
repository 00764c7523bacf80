import { latest } from "../../app/play";
import { figure } from "../../app/words";
import type { Listed, Sheet, SheetRow } from "../../worker/look";
import { Chance } from "../parts/Chance";
import { Written } from "../parts/Written";

export const ROWS_A_PAGE = 100;

export function Rows({ table, sheet, onPage }: { table: Listed; sheet: Sheet; onPage: (from: number) => void }) {
  const hasChances = table.kind === "table" || table.kind === "names";
  const rolled = latest.value?.rows.filter((row) => row.key === table.key && row.table === sheet.subtable) ?? [];
  return (
    <>
      <div class="scroller" role="group" aria-label="Rows" tabIndex={0}>
        <table class={sheet.columns.length > 2 ? "rows crowded" : "rows"}>
          <thead>
            <tr>
              <th class="range">{sheet.dice ?? "No."}</th>
              {sheet.columns.map((column) => (
                <th>{column}</th>
              ))}
              {hasChances && <th class="number">Chance</th>}
            </tr>
          </thead>
          <tbody>
            {sheet.rows.map((row) => (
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
                    <Chance probability={row.probability} most={sheet.mostLikely} fraction={row.chance} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {sheet.total > ROWS_A_PAGE && <Pages sheet={sheet} onPage={onPage} />}
    </>
  );
}

function Notes({ row }: { row: SheetRow }) {
  return (
    <>
      {row.description && (
        <small>
          <Written text={row.description} />
        </small>
      )}
      {row.subtables.length > 0 && <small>Then {row.subtables.join(", ")}</small>}
    </>
  );
}

function Pages({ sheet: { from, rows, total }, onPage }: { sheet: Sheet; onPage: (from: number) => void }) {
  const last = Math.floor((total - 1) / ROWS_A_PAGE) * ROWS_A_PAGE;
  const turn = (label: string, to: number) => (
    <button aria-disabled={to === from} onClick={() => onPage(to)}>
      {label}
    </button>
  );
  return (
    <div class="row pages">
      <p class="quiet">
        Rows {figure(from + 1)} to {figure(from + rows.length)} of {figure(total)}
      </p>
      {turn("First", 0)}
      {turn("Previous", Math.max(0, from - ROWS_A_PAGE))}
      {turn("Next", Math.min(last, from + ROWS_A_PAGE))}
      {turn("Last", last)}
    </div>
  );
}
