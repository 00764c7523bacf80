// Groups dice totals into the columns of a histogram.

import type { Possibility } from "tablecast/core";

const MAX_COLUMNS = 100;

export interface Column {
  from: number;
  to: number;
  probability: number;
}

/** Returns columns of equal width from the lowest total to the highest, so that impossible totals show as gaps. */
export function columnsOf(outcomes: Possibility[]): Column[] {
  const totals = outcomes.map(({ total = 0 }) => total);
  const [lowest = 0, highest = 0] = [totals[0], totals.at(-1)];
  const stride = totals.reduce((stride, total) => gcd(stride, total - lowest), 0) || 1;
  const width = stride * Math.ceil(((highest - lowest) / stride + 1) / MAX_COLUMNS);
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

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
