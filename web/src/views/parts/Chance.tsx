import { formatPercent } from "../../app/format";

const LONGEST_FRACTION = 40;

/** A percentage beside a bar. The bar is full when the probability equals `most`. */
export function Chance({ probability, most, fraction }: { probability: number; most: number; fraction?: string }) {
  return (
    <span class="chance" title={fraction && fraction.length <= LONGEST_FRACTION ? fraction : undefined}>
      <span class="bar">
        <span style={{ width: `${most > 0 ? (100 * probability) / most : 0}%` }} />
      </span>
      {formatPercent(probability)}
    </span>
  );
}
