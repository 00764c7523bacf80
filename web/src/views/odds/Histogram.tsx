import { percent } from "../../app/words";
import type { Chances } from "../../worker/study";

const [MOST_COLUMNS, MOST_LABELS, MOST_FIGURES] = [100, 20, 20];

interface Column {
  from: number;
  to: number;
  probability: number;
}

/** Columns of one width from the lowest total to the highest, so that gaps show. */
function columnsOf(outcomes: Chances["outcomes"]): Column[] {
  const totals = outcomes.map(({ total = 0 }) => total);
  const [lowest = 0, highest = 0] = [totals[0], totals.at(-1)];
  const stride = totals.reduce((stride, total) => commonFactor(stride, total - lowest), 0) || 1;
  const width = stride * Math.ceil(((highest - lowest) / stride + 1) / MOST_COLUMNS);
  const columns = Array.from({ length: Math.floor((highest - lowest) / width) + 1 }, (_, at) => {
    const from = lowest + at * width;
    return { from, to: Math.min(highest, from + width - stride), probability: 0 };
  });
  for (const { total = 0, probability } of outcomes) {
    const column = columns[Math.floor((total - lowest) / width)];
    if (column) column.probability += probability;
  }
  return columns;
}

const commonFactor = (a: number, b: number): number => (b === 0 ? a : commonFactor(b, a % b));

export function Histogram({ outcomes }: { outcomes: Chances["outcomes"] }) {
  const columns = columnsOf(outcomes);
  const tallest = Math.max(...columns.map(({ probability }) => probability));
  const digits = Math.max(2, ...columns.map(({ from }) => String(from).length));
  const labelEvery = Math.ceil((columns.length * (digits > 2 ? digits : 1)) / MOST_LABELS);
  return (
    <div class="histogram" role="img" aria-label="Chart of the chances in the table below">
      {columns.map(({ from, to, probability }, at) => (
        <div title={`${from === to ? from : `${from} to ${to}`}: ${percent(probability)}`}>
          <span class="column" style={{ height: `${(100 * probability) / tallest}%` }}>
            {columns.length <= MOST_FIGURES && <small>{(100 * probability).toFixed(1)}%</small>}
          </span>
          {at % labelEvery === 0 && <span class="label">{from}</span>}
        </div>
      ))}
    </div>
  );
}
