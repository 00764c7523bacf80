// Rolling, resetting and clearing the log.

import { signal } from "@preact/signals";
import { playWorker } from "../engine/engine";
import { entryKey, log, STATE_KEY } from "../storage/data";
import type { Aim, Entry, Request } from "../storage/entry";
import { randomId } from "../storage/ids";
import type { RolledRow } from "../worker/play";
import type { ListedTable } from "../worker/tables";
import { aimOf, byHand, describeAim } from "./aims";
import { formatCount } from "./format";
import { perform } from "./history";
import { announce, attempt, notice, notify } from "./notices";
import { rollSettings } from "./settings";
import { noteUse } from "./shortcuts";
import { changeState, withState } from "./state";

/** This tab's last result, and the rows that gave it. */
export const latest = signal<{ id: string; rows: RolledRow[] } | undefined>(undefined);

/** Rolls and logs a request. Rolls happen in the order of the calls, even if a request is not ready yet. */
export function roll(title: string, prepare: () => Request | Promise<Request>, onRolled?: () => void): void {
  attempt(`roll ${title}`, async () => {
    let [id, announced] = ["", ""];
    let rows: RolledRow[] = [];
    await perform(`Roll ${title}`, async () => {
      const request = await prepare();
      const played = await withState((saved) => playWorker.ask("roll", saved, request));
      // The log stays in order even if the clock goes back.
      const time = Math.max(Date.now(), (log.value[0]?.time ?? 0) + 1);
      [id, rows, announced] = [randomId(), played.rows, [played.result.text, ...played.result.warnings].join("\n")];
      const entry: Entry = { id, time, title, request, ...played.result };
      return new Map<string, unknown>([
        [STATE_KEY, played.state],
        [entryKey(id), entry],
      ]);
    });
    latest.value = { id, rows };
    if (notice.value?.isError) notice.value = undefined;
    announce(`${title}: ${announced || "nothing"}`);
    onRolled?.();
  });
}

/** Rolls a table with what the user has chosen for it, and with the choices in `once` for this roll only. */
export function rollTable(table: ListedTable, once: Partial<Aim> = {}): void {
  const [aim, settings, typed] = [{ ...aimOf(table), ...once }, rollSettings.value, byHand.value];
  noteUse(table);
  // A number that is refused stays in its box, to be corrected.
  const useUpNumber = () => {
    if (byHand.value === typed && typed?.key === table.key) byHand.value = undefined;
  };
  const title = [table.label, ...describeAim(aim)].join(" · ");
  roll(title, () => playWorker.ask("requestFor", aim, table.kind, settings), useUpNumber);
}

/** Rolls dice, a table or any text. */
export function rollTyped(typed: string): void {
  const settings = rollSettings.value;
  roll(typed, () => playWorker.ask("requestForTyped", typed, settings));
}

/** Resets one table's lists, or the whole state of play if no table is given. */
export function reset(table?: ListedTable): void {
  const what = table?.label ?? "the state of play";
  attempt(`reset ${what}`, async () => {
    const actions = await changeState(`Reset ${what}`, (saved) => playWorker.ask("reset", saved, table?.key));
    notify({ text: `Reset ${what}.`, actions });
  });
}

export function clearLog(): void {
  const entries = log.value;
  attempt("clear the log", async () => {
    const actions = await perform("Clear the log", () => new Map(entries.map(({ id }) => [entryKey(id), undefined])));
    notify({ text: `Cleared ${formatCount(entries.length, "result")}.`, actions });
  });
}
