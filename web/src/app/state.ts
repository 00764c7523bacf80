// Reading and changing the state of play. Each change is atomic in the store, so tabs cannot interleave them.

import { EngineError, playWorker } from "../engine/engine";
import { state, STATE_KEY, store } from "../storage/data";
import { perform } from "./history";
import { attempt } from "./notices";

type Ask<T> = (saved: string | undefined) => Promise<T>;

/**
 * Calls `ask` with the stored state. If the engine cannot read that state, it is left in storage, marked as damaged,
 * and `ask` is called again with no state.
 */
export async function withState<T>(ask: Ask<T>): Promise<T> {
  try {
    return await ask(state.value);
  } catch (error) {
    if (!(error instanceof EngineError && error.code === "bad-state")) throw error;
    store.markDamaged(STATE_KEY, error.message);
    return ask(undefined);
  }
}

/** Replaces the state with the one that `ask` returns, as a step that can be undone. */
export const changeState = (label: string, ask: Ask<string>) =>
  perform(label, async () => new Map([[STATE_KEY, await withState(ask)]]));

/** Has the engine read the stored state, so that damage is reported at startup and not at the first roll. */
export function verifyState(): void {
  attempt("read the state of play", () =>
    store.change(() => withState((saved) => playWorker.ask("save", saved)).then(() => new Map())),
  );
}
