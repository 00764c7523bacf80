// Everything that changes the state of play. Each is one change to the store, so tabs take turns.

import { signal } from "@preact/signals";
import { EngineError, player } from "../engine/engine";
import { type Aim, signed, target } from "../engine/target";
import type { Entry, Field, Request } from "../storage/entry";
import { randomId } from "../storage/ids";
import { entryKey, log, state, STATE_KEY, store } from "../storage/kept";
import type { Listed } from "../worker/look";
import type { RolledRow } from "../worker/play";
import { announce, attempt, notice, tell } from "./notices";
import { proseDice } from "./settings";
import { count } from "./words";

/** This tab's last result, and the rows that gave it. */
export const latest = signal<{ id: string; rows: RolledRow[] } | undefined>(undefined);

/** Asks with the stored state. One that the engine cannot read is left as it is, and play starts afresh. */
async function withState<T>(ask: (saved: string | undefined) => Promise<T>): Promise<T> {
  try {
    return await ask(state.value);
  } catch (error) {
    if (!(error instanceof EngineError && error.code === "bad-state")) throw error;
    store.setAside(STATE_KEY, error.message);
    return ask(undefined);
  }
}

/** Finds a damaged state before the first roll does. */
export function verifyState(): void {
  attempt("read the state of play", () =>
    store.change(() => withState((saved) => player.ask("save", saved)).then(() => new Map())),
  );
}

const logged = (entry: Entry, saved: string) =>
  new Map<string, unknown>([
    [STATE_KEY, saved],
    [entryKey(entry.id), entry],
  ]);

export function roll(title: string, request: Request): void {
  attempt(`roll ${title}`, async () => {
    let [id, told] = ["", ""];
    let rows: RolledRow[] = [];
    await store.change(async () => {
      const played = await withState((saved) => player.ask("roll", saved, request));
      // The log stays in order even if the clock goes back.
      const time = Math.max(Date.now(), (log.value[0]?.time ?? 0) + 1);
      [id, rows, told] = [randomId(), played.rows, [played.result.text, ...played.result.warnings].join("\n")];
      return logged({ id, time, title, request, ...played.result }, played.state);
    });
    latest.value = { id, rows };
    if (notice.value?.isError) notice.value = undefined;
    announce(`${title}: ${told || "nothing"}`);
  });
}

export function rollTable(table: Listed, aim: Omit<Aim, "key"> = {}, eachColumn = false): void {
  const notes = [
    aim.subtable,
    aim.rolled === undefined ? undefined : `rolled ${aim.rolled}`,
    aim.modifier ? signed(aim.modifier) : undefined,
    eachColumn ? "each column" : undefined,
  ];
  roll([table.title, ...notes].filter(Boolean).join(" · "), {
    how: table.kind === "record" ? "make" : "roll",
    target: target({ key: table.key, ...aim }),
    eachColumn,
    rollDice: proseDice.value === "roll",
  });
}

export function reroll(id: string, field: Field): void {
  attempt(`roll ${field.caption} again`, async () => {
    let told = "";
    await store.change(async () => {
      const entry = log.value.find((other) => other.id === id);
      const record = entry?.record;
      if (!record) throw new Error("it is no longer in the log");
      const played = await withState((saved) => player.ask("reroll", saved, record, field.name));
      if (!played) throw new Error("the state of play no longer holds this record");
      const { result, state } = played;
      told = result.record?.fields.find(({ name }) => name === field.name)?.text ?? "";
      return logged({ ...entry, ...result, steps: [...entry.steps, ...result.steps] }, state);
    });
    announce(`${field.caption}: ${told}`);
  });
}

/** Resets one table's lists, or with no table the whole state of play. */
export function reset(table?: Listed): void {
  const what = table?.title ?? "the state of play";
  attempt(`reset ${what}`, async () => {
    const undo = await store.change(
      async () => new Map([[STATE_KEY, await withState((saved) => player.ask("reset", saved, table?.key))]]),
    );
    tell({ text: `Reset ${what}.`, undo });
  });
}

export function clearLog(): void {
  const entries = log.value;
  attempt("clear the log", async () => {
    const undo = await store.change(() => new Map(entries.map(({ id }) => [entryKey(id), undefined])));
    tell({ text: `Cleared ${count(entries.length, "result")}.`, undo });
  });
}
