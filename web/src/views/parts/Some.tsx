import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { figure } from "../../app/words";

interface Props<T> {
  items: readonly T[];
  step: number;
  children: (shown: T[]) => ComponentChildren;
}

/** Draws the start of a long list, and more of it when asked. */
export function Some<T>({ items, step, children }: Props<T>) {
  const [most, setMost] = useState(step);
  return (
    <>
      {children(items.slice(0, most))}
      {items.length > most && (
        <button class="more" onClick={() => setMost(most + step)}>
          Show more ({figure(items.length - most)} left)
        </button>
      )}
    </>
  );
}
