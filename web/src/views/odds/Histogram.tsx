import { formatPercent } from "../../app/format";
import type { Column } from "../../worker/histogram";

const [MAX_LABELS, MAX_PERCENTAGES] = [20, 20];

export function Histogram({ columns }: { columns: Column[] }) {
  const tallest = Math.max(...columns.map(({ probability }) => probability));
  const digits = Math.max(2, ...columns.map(({ from }) => String(from).length));
  const labelEvery = Math.ceil((columns.length * (digits > 2 ? digits : 1)) / MAX_LABELS);
  return (
    <div class="histogram" role="img" aria-label="Chart of the chances in the table below">
      {columns.map(({ from, to, probability }, at) => (
        <div title={`${from === to ? from : `${from} to ${to}`}: ${formatPercent(probability)}`}>
          <span class="column" style={{ height: `${(100 * probability) / tallest}%` }}>
            {columns.length <= MAX_PERCENTAGES && <small>{(100 * probability).toFixed(1)}%</small>}
          </span>
          {at % labelEvery === 0 && <span class="label">{from}</span>}
        </div>
      ))}
    </div>
  );
}
