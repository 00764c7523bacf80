// The actions that change the state of play. Each is one atomic change to the store, so tabs cannot interleave them.

import { signal } from "@preact/signals";
import { EngineError, playWorker } from "../engine/engine";
import type { Entry, Field, Request } from "../storage/entry";
import { randomId } from "../storage/ids";
import { entryKey, log, state, STATE_KEY, store } from "../storage/data";
import type { ListedTable } from "../worker/tables";
import type { Aim } from "../worker/notation";
import type { RolledRow } from "../worker/play";
import { announce, attempt, notice, notify } from "./notices";
import { instructions, proseDice } from "./settings";
import { formatCount, formatSigned } from "./format";

/** This tab's last result, and the rows that gave it. */
export const latest = signal<{ id: string; rows: RolledRow[] } | undefined>(undefined);

/**
 * Calls `ask` with the stored state. If the engine cannot read that state, it is left in storage, marked as damaged,
 * and `ask` is called again with no state.
 */
async function withState<T>(ask: (saved: string | undefined) => Promise<T>): Promise<T> {
  try {
    return await ask(state.value);
  } catch (error) {
    if (!(error instanceof EngineError && error.code === "bad-state")) throw error;
    store.markDamaged(STATE_KEY, error.message);
    return ask(undefined);
  }
}

/** Has the engine read the stored state, so that damage is reported at startup and not at the first roll. */
export function verifyState(): void {
  attempt("read the state of play", () =>
    store.change(() => withState((saved) => playWorker.ask("save", saved)).then(() => new Map())),
  );
}

/** Returns the change that stores a log entry together with the state after it. */
const logChange = (entry: Entry, saved: string) =>
  new Map<string, unknown>([
    [STATE_KEY, saved],
    [entryKey(entry.id), entry],
  ]);

/** Rolls and logs a request. Rolls happen in the order of the calls, even if a request is not ready yet. */
export function roll(title: string, pending: Request | Promise<Request>): void {
  attempt(`roll ${title}`, async () => {
    let [id, announced] = ["", ""];
    let rows: RolledRow[] = [];
    await store.change(async () => {
      const request = await pending;
      const played = await withState((saved) => playWorker.ask("roll", saved, request));
      // The log stays in order even if the clock goes back.
      const time = Math.max(Date.now(), (log.value[0]?.time ?? 0) + 1);
      [id, rows, announced] = [randomId(), played.rows, [played.result.text, ...played.result.warnings].join("\n")];
      return logChange({ id, time, title, request, ...played.result }, played.state);
    });
    latest.value = { id, rows };
    if (notice.value?.isError) notice.value = undefined;
    announce(`${title}: ${announced || "nothing"}`);
  });
}

export function rollTable(table: ListedTable, aim: Omit<Aim, "key"> = {}, eachColumn = false): void {
  const notes = [
    aim.subtable,
    aim.rolled === undefined ? undefined : `rolled ${aim.rolled}`,
    aim.modifier ? formatSigned(aim.modifier) : undefined,
    eachColumn ? "each column" : undefined,
  ];
  const how = table.kind === "record" ? "make" : "roll";
  const [rollDice, follow] = [proseDice.value === "roll", instructions.value === "follow"];
  const request = playWorker
    .ask("target", { key: table.key, ...aim })
    .then((target): Request => ({ how, target, eachColumn, rollDice, follow }));
  roll([table.title, ...notes].filter(Boolean).join(" · "), request);
}

export function reroll(id: string, field: Field): void {
  attempt(`roll ${field.caption} again`, async () => {
    let announced = "";
    await store.change(async () => {
      const entry = log.value.find((other) => other.id === id);
      const record = entry?.record;
      if (!record) throw new Error("it is no longer in the log");
      const played = await withState((saved) => playWorker.ask("reroll", saved, record, field.name));
      if (!played) throw new Error("the state of play no longer holds this record");
      const { result, state } = played;
      announced = result.record?.fields.find(({ name }) => name === field.name)?.text ?? "";
      return logChange({ ...entry, ...result, steps: [...entry.steps, ...result.steps] }, state);
    });
    announce(`${field.caption}: ${announced}`);
  });
}

/** Resets one table's lists, or the whole state of play if no table is given. */
export function reset(table?: ListedTable): void {
  const what = table?.title ?? "the state of play";
  attempt(`reset ${what}`, async () => {
    const undo = await store.change(
      async () => new Map([[STATE_KEY, await withState((saved) => playWorker.ask("reset", saved, table?.key))]]),
    );
    notify({ text: `Reset ${what}.`, undo });
  });
}

export function clearLog(): void {
  const entries = log.value;
  attempt("clear the log", async () => {
    const undo = await store.change(() => new Map(entries.map(({ id }) => [entryKey(id), undefined])));
    notify({ text: `Cleared ${formatCount(entries.length, "result")}.`, undo });
  });
}
