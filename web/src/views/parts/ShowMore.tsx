import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../../app/format";
import { isPrinting } from "../../app/printing";

const MAX_PRINTED = 2000;

interface Props<T> {
  items: readonly T[];
  step: number;
  children: (shown: T[]) => ComponentChildren;
}

/** Renders the first `step` items of a list, and a button that shows `step` more. */
export function ShowMore<T>({ items, step, children }: Props<T>) {
  const [chosen, setLimit] = useState(step);
  const limit = isPrinting.value ? Math.max(chosen, MAX_PRINTED) : chosen;
  return (
    <>
      {children(items.slice(0, limit))}
      {items.length > limit && (
        <button type="button" class="more" onClick={() => setLimit(limit + step)}>
          Show more ({formatNumber(items.length - limit)} left)
        </button>
      )}
    </>
  );
}
