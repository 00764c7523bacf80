import { type Inputs, useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../app/notices";
import { wasStopped } from "../../engine/engine";

interface Answered<T> {
  /** The last answer stays while the next is worked out. */
  value?: T;
  error?: string;
  stopped?: boolean;
  busy: boolean;
}

/** Asks whenever the inputs change. An answer that comes too late is dropped. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: Inputs, abandon?: () => void): Answered<T> {
  const [answered, setAnswered] = useState<Answered<T>>({ busy: true });
  useEffect(() => {
    let wanted = true;
    setAnswered((last) => ({ ...last, busy: true }));
    ask().then(
      (value) => wanted && setAnswered({ value, busy: false }),
      (error: unknown) => wanted && setAnswered({ error: messageOf(error), stopped: wasStopped(error), busy: false }),
    );
    return () => {
      wanted = false;
      abandon?.();
    };
  }, inputs);
  return answered;
}

/** For a heading: takes the focus when it appears, if what had the focus has gone, as on a phone. */
export function useLostFocus() {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    const focused = document.activeElement;
    const isLost = focused === document.body || focused?.getClientRects().length === 0;
    if (isLost && location.hash.includes("=")) heading.current?.focus();
  }, []);
  return heading;
}

/** A form's handler that does not leave the page. */
export const submitting = (act: () => void) => (event: Event) => {
  event.preventDefault();
  act();
};
