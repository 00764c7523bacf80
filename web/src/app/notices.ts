// Telling the user what happened: on screen, and to a screen reader.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  details?: string[];
  isError?: boolean;
  /** Whether the notice stays until it is dismissed. An error always does. */
  isSticky?: boolean;
  actions?: NoticeAction[];
}

export interface NoticeAction {
  label: string;
  run: () => void;
}

export const notice = signal<Notice | undefined>(undefined);
/** The text for screen readers. `number` changes each time, so that a repeated text is read out again. */
export const announcement = signal({ text: "", number: 0 });

/** How many of the user's actions are still running. */
export const runningActions = signal(0);

const MAX_ANNOUNCED_LENGTH = 2000;

export function announce(text: string): void {
  announcement.value = { text: text.slice(0, MAX_ANNOUNCED_LENGTH), number: announcement.value.number + 1 };
}

export function notify(next: Notice): void {
  notice.value = next;
  announce([next.text, ...(next.details ?? [])].join(" "));
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Runs one of the user's actions in the background. If it fails, a notice says "Could not <what>" and why. */
export function attempt(what: string, work: () => Promise<unknown>): void {
  runningActions.value = runningActions.peek() + 1;
  work()
    .catch((error: unknown) => notify({ text: `Could not ${what}: ${messageOf(error)}`, isError: true }))
    .finally(() => (runningActions.value = runningActions.peek() - 1));
}
