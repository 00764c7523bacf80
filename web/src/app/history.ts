// The one undo history. Everything that the user does to stored data is a step in it, from a roll to an import.

import { signal } from "@preact/signals";
import { files, store } from "../storage/data";
import type { Change } from "../storage/store";
import { formatCount } from "./format";
import { attempt, type NoticeAction, notify } from "./notices";
import { keepVersion } from "./versions";

export interface Step {
  /** What was done, such as `Reset Omens`. */
  label: string;
  time: number;
  /** The file that it typed in, if it is an edit. */
  typedIn?: string;
  before: Change;
  after: Change;
}

const MAX_STEPS = 300;
/** Edits to a file are one step until the user pauses for this long. */
const PAUSE_MS = 20_000;

/** The steps that can be undone, oldest first. They last as long as the tab. */
export const done = signal<Step[]>([]);
/** The steps that each undo took back, the latest undo last. */
export const undone = signal<Step[][]>([]);

/** Applies a change as a step, and returns the button that undoes it. See {@link store.change} for `plan`. */
export async function perform(
  label: string,
  plan: () => Change | Promise<Change>,
  { joinsPrevious = false, typedIn }: { joinsPrevious?: boolean; typedIn?: string } = {},
): Promise<NoticeAction[]> {
  let step: Step | undefined;
  await store.change(plan, (before, after) => {
    if (after.size === 0) return;
    step = { label, time: Date.now(), typedIn, before, after };
    const steps = [...done.value];
    const last = steps.at(-1);
    if (joinsPrevious && last?.label === label && step.time - last.time < PAUSE_MS && follows(step, last)) {
      step = { ...step, before: new Map([...before, ...last.before]), after: new Map([...last.after, ...after]) };
      steps.pop();
    }
    done.value = [...steps, step].slice(-MAX_STEPS);
    // What was undone can still be redone, unless this has changed the same things.
    undone.value = undone.value.filter(
      (group) => !group.some((it) => [...after.keys()].some((key) => it.after.has(key))),
    );
  });
  return step ? [{ label: "Undo", run: () => undo(step) }] : [];
}

/** Whether no other tab came between two steps. */
const follows = (step: Step, last: Step) =>
  [...step.before].every(([key, value]) => !last.after.has(key) || last.after.get(key) === value);

/** Returns a step with the later steps that build on it, because they changed the same things again. */
export function withLaterSteps(step: Step): Step[] {
  const [keys, steps] = [new Set(step.after.keys()), [step]];
  for (const later of done.value.slice(done.value.indexOf(step) + 1)) {
    if (![...later.after.keys()].some((key) => keys.has(key))) continue;
    steps.push(later);
    for (const key of later.after.keys()) keys.add(key);
  }
  return steps;
}

/** Undoes a step and those that build on it. Without a step, it undoes the last. */
export function undo(chosen?: Step): void {
  attempt("undo", async () => {
    let steps: Step[] = [];
    const plan = () => {
      const step = chosen ?? done.value.at(-1);
      if (!step || !done.value.includes(step)) throw new Error("it is no longer in the history");
      steps = withLaterSteps(step);
      const change = combined([...steps].reverse().map(({ before, after }) => [after, before]));
      return new Map([...change, ...typedText(steps)]);
    };
    await store.change(plan, () => {
      [done.value, undone.value] = [done.value.filter((step) => !steps.includes(step)), [...undone.value, steps]];
    });
    const [first, ...later] = steps.map(({ label }) => label);
    const shown = later.length > 3 ? formatCount(later.length, "step") : later.join("; ");
    const details = later.length > 0 ? [`What came after it and built on it is undone too: ${shown}.`] : [];
    notify({ text: `Undone: ${first}.`, details, actions: [{ label: "Redo", run: redo }] });
  });
}

/** Returns the writes that keep the text which these steps typed, since Redo does not outlast the tab. */
function typedText(steps: Step[]): [string, unknown][] {
  const names = new Set(steps.flatMap(({ typedIn }) => typedIn ?? []));
  // No old version is dropped for these, because the steps may have to restore it.
  return [...names].flatMap((name) => keepVersion(name, files.value.get(name)).slice(0, 1));
}

export function redo(): void {
  attempt("redo", async () => {
    let steps: Step[] = [];
    const plan = () => {
      steps = undone.value.at(-1) ?? [];
      if (steps.length === 0) throw new Error("something else has been done since");
      return combined(steps.map(({ before, after }) => [before, after]));
    };
    await store.change(plan, () => {
      [done.value, undone.value] = [[...done.value, ...steps], undone.value.slice(0, -1)];
    });
    notify({ text: `Redone: ${steps[0]?.label}.` });
  });
}

/** Joins changes into one. Each must start from what is there, so that nothing newer is overwritten. */
function combined(changes: [from: Change, to: Change][]): Change {
  const all = new Map<string, unknown>();
  for (const [from, to] of changes) {
    const isThere = ([key, value]: [string, unknown]) => (all.has(key) ? all.get(key) : store.get(key)) === value;
    if (![...from].every(isThere))
      throw new Error("it has been changed since, perhaps in another tab, so it is left as it is");
    for (const [key, value] of to) all.set(key, value);
  }
  return all;
}
