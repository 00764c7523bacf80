import { type Inputs, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../app/notices";
import { route } from "../../app/route";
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

/** For the heading of what has just been opened: the keyboard goes on from there, and not through the whole list. */
export function useOpenedFocus() {
  const heading = useRef<HTMLHeadingElement>(null);
  const opened = route.value;
  useLayoutEffect(() => {
    if (opened.item !== undefined) heading.current?.focus();
  }, [opened]);
  return heading;
}

/** A form's handler that does not leave the page. */
export const submitting = (act: () => void) => (event: Event) => {
  event.preventDefault();
  act();
};
