import { useState } from "preact/hooks";
import { aimOf } from "../../app/aims";
import { tablesByFile } from "../../app/catalog";
import { rollSettings } from "../../app/settings";
import { oddsWorker } from "../../engine/engine";
import type { ListedTable } from "../../worker/tables";
import { useAsync } from "../parts/hooks";
import { IconButton } from "../parts/IconButton";
import { ResultText } from "../parts/ResultText";
import { Message } from "../parts/Message";

const [SAMPLES, MAX_LINES] = [6, 14];

/** Shows sample rolls of the table that the cursor is in. */
export function Samples({ file, line }: { file: string; line: number }) {
  const tables = tablesByFile.value.get(file) ?? [];
  const table = tables.findLast((it) => (it.line ?? 0) <= line) ?? tables[0];
  // The seed stays the same until the user asks for other samples, so that an edit changes only the text it affects.
  const [seed, setSeed] = useState(0);
  return (
    <section aria-labelledby="samples">
      <div class="margin-heading">
        <h2 id="samples">Samples{table && ` of ${table.title}`}</h2>
        {table && <IconButton icon="again" label="Other samples" onClick={() => setSeed(seed + 1)} />}
      </div>
      {table ? <SampleList table={table} seed={seed} /> : <p class="quiet">There is no table in this file yet.</p>}
    </section>
  );
}

function SampleList({ table, seed }: { table: ListedTable; seed: number }) {
  const ask = () =>
    oddsWorker.ask(
      "samples",
      { key: table.key, inputs: aimOf(table).inputs },
      SAMPLES,
      seed,
      rollSettings.value.follow,
    );
  const { value: samples = [], error } = useAsync(ask, [table, seed]);
  if (error)
    return (
      <p class="fault">
        <Message text={error} />
      </p>
    );
  return (
    <ul class="samples">
      {fewEnough(samples).map((text) => (
        <li>
          <ResultText text={text} />
        </li>
      ))}
    </ul>
  );
}

/** Long samples would push the help far down, so fewer of those are shown. */
function fewEnough(samples: string[]): string[] {
  const lines = (count: number) =>
    samples
      .slice(0, count)
      .join("\n")
      .match(/.{1,60}/g)?.length ?? 0;
  return samples.filter((_, at) => at === 0 || lines(at + 1) <= MAX_LINES);
}
