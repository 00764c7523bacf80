import { percent } from "../../app/words";

const LONGEST_FRACTION = 40;

/** A percentage beside a bar, which is full at `most`. */
export function Chance({ probability, most, fraction }: { probability: number; most: number; fraction?: string }) {
  return (
    <span class="chance" title={fraction && fraction.length <= LONGEST_FRACTION ? fraction : undefined}>
      <span class="bar">
        <span style={{ width: `${most > 0 ? (100 * probability) / most : 0}%` }} />
      </span>
      {percent(probability)}
    </span>
  );
}
