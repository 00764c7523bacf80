import { type Inputs, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../app/notices";
import { route } from "../../app/route";
import { wasStopped } from "../../engine/engine";

interface AsyncState<T> {
  /** The last value, which stays while the next is worked out. */
  value?: T;
  error?: string;
  stopped?: boolean;
  busy: boolean;
}

/** Calls `ask` whenever the inputs change. A result for outdated inputs is ignored, and `cancel` can stop that work. */
export function useAsync<T>(ask: () => Promise<T>, inputs: Inputs, cancel?: () => void): AsyncState<T> {
  const [state, setState] = useState<AsyncState<T>>({ busy: true });
  useEffect(() => {
    let wanted = true;
    setState((last) => ({ ...last, busy: true }));
    ask().then(
      (value) => wanted && setState({ value, busy: false }),
      (error: unknown) => wanted && setState({ error: messageOf(error), stopped: wasStopped(error), busy: false }),
    );
    return () => {
      wanted = false;
      cancel?.();
    };
  }, inputs);
  return state;
}

/** Returns a ref for a heading that gets the focus when an item opens, so that Tab need not go through the list. */
export function useFocusOnOpen() {
  const heading = useRef<HTMLHeadingElement>(null);
  const opened = route.value;
  useLayoutEffect(() => {
    if (opened.item !== undefined) heading.current?.focus();
  }, [opened]);
  return heading;
}

/** Makes a submit handler that calls `act` instead of letting the browser load a page. */
export const submitHandler = (act: () => void) => (event: Event) => {
  event.preventDefault();
  act();
};

const [DOUBLE_CLICK_MS, DOUBLE_CLICK_PIXELS] = [600, 12];
let lastClick: { event: MouseEvent; button: EventTarget | null } | undefined;
// A click anywhere else in between means that the next one is no double click.
addEventListener("click", (event) => {
  if (event !== lastClick?.event) lastClick = undefined;
});

/** Makes a click handler that ignores the second click of a double click, which may land on what has moved there. */
export const once = (act: () => void) => (event: MouseEvent) => {
  const last = lastClick;
  lastClick = { event, button: event.currentTarget };
  // Not every browser counts a click on another element, or a second tap, in `detail`. A key press has a `detail` of 0.
  const isOnWhatMoved =
    last !== undefined &&
    event.detail === 1 &&
    last.button !== event.currentTarget &&
    event.timeStamp - last.event.timeStamp < DOUBLE_CLICK_MS &&
    Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < DOUBLE_CLICK_PIXELS;
  if (event.detail <= 1 && !isOnWhatMoved) act();
};
