// Telling the user what happened: on screen, and to a screen reader.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  details?: string[];
  isError?: boolean;
  /** It stays until it is dismissed, as does an error or one with details. */
  lasts?: boolean;
  undo?: () => Promise<boolean>;
}

export const notice = signal<Notice | undefined>(undefined);
/** The number makes the same words be read out again. */
export const announcement = signal({ text: "", number: 0 });

/** How many things that the user asked for are not done yet. */
export const underWay = signal(0);

const MOST_ANNOUNCED = 2000;

export function announce(text: string): void {
  announcement.value = { text: text.slice(0, MOST_ANNOUNCED), number: announcement.value.number + 1 };
}

export function tell(told: Notice): void {
  notice.value = told;
  announce([told.text, ...(told.details ?? [])].join(" "));
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Runs something that the user asked for, and says so if it fails. */
export function attempt(what: string, work: () => Promise<unknown>): void {
  underWay.value = underWay.peek() + 1;
  work()
    .catch((error: unknown) => tell({ text: `Could not ${what}: ${messageOf(error)}`, isError: true }))
    .finally(() => (underWay.value = underWay.peek() - 1));
}
