import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../../app/format";

interface Props<T> {
  items: readonly T[];
  step: number;
  children: (shown: T[]) => ComponentChildren;
}

/** Renders the first `step` items of a list, and a button that shows `step` more. */
export function ShowMore<T>({ items, step, children }: Props<T>) {
  const [limit, setLimit] = useState(step);
  return (
    <>
      {children(items.slice(0, limit))}
      {items.length > limit && (
        <button class="more" onClick={() => setLimit(limit + step)}>
          Show more ({formatNumber(items.length - limit)} left)
        </button>
      )}
    </>
  );
}
