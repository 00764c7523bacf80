// Preferences, saved in `localStorage`. If that is unavailable, they last until the tab is closed.

import { computed, type Signal, signal } from "@preact/signals";
import { savedPage, STORAGE_NAME } from "../storage/saved-page";

/** Makes a signal that is saved when it changes. `read` may throw or return undefined for a value that it refuses. */
function stored<T>(name: string, initial: T, read: (text: string) => T | undefined, write: (value: T) => string) {
  const key = `${STORAGE_NAME}.${name}`;
  const chosen = signal(initial);
  // Losing a preference is harmless. The store reports storage that fails for tables, the log or the state.
  const quietly = (work: () => void) => {
    try {
      work();
    } catch {
      return;
    }
  };
  quietly(() => (chosen.value = read(localStorage.getItem(key) ?? "") ?? initial));
  chosen.subscribe((value) => quietly(() => localStorage.setItem(key, write(value))));
  return chosen;
}

function choice<T extends string>(name: string, choices: readonly [T, ...T[]], initial = choices[0]): Signal<T> {
  return stored(name, initial, (text) => choices.find((it) => it === text), String);
}

/** A preference that is kept as JSON. */
export function preference<T>(name: string, initial: T, isValid: (value: unknown) => boolean): Signal<T> {
  const read = (text: string) => [JSON.parse(text) as T].find(isValid);
  return stored(name, initial, read, JSON.stringify);
}

export const theme = choice("theme", ["system", "light", "dark"]);
export const instructions = choice(
  "instructions",
  ["follow", "print"],
  savedPage?.follow === false ? "print" : "follow",
);
export const proseDice = choice("prose-dice", ["leave", "roll"], savedPage?.rollDice ? "roll" : "leave");

export const rollSettings = computed(() => ({
  follow: instructions.value === "follow",
  rollDice: proseDice.value === "roll",
}));
