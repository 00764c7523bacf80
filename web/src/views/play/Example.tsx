// Text on a table's sheet that is rolled from a new state, so it changes nothing and is always the same.

import { aimOf } from "../../app/aims";
import { playWorker } from "../../engine/engine";
import type { ListedTable } from "../../worker/tables";
import { useAsync } from "../parts/hooks";
import { ResultText } from "../parts/ResultText";

function useSample(table: ListedTable, subtable: string | undefined): string | undefined {
  const { inputs } = aimOf(table);
  const isThere = subtable === undefined || table.subtables.includes(subtable);
  const ask = async () => (isThere ? playWorker.ask("samples", { key: table.key, subtable, inputs }, 1, 0, true) : []);
  return useAsync(ask, [table, subtable, JSON.stringify(inputs)]).value?.[0];
}

export function Example({ table }: { table: ListedTable }) {
  const text = useSample(table, aimOf(table).subtable);
  return text === undefined ? null : (
    <section class="example" aria-labelledby="example">
      <h3 id="example">For example</h3>
      <ResultText text={text} />
    </section>
  );
}

/** A table's header or footer, if it has one. The program prints those once, around all the results. */
export function FixedText({ table, subtable }: { table: ListedTable; subtable: "$header" | "$footer" }) {
  const text = useSample(table, subtable);
  return text ? <ResultText text={text} /> : null;
}
