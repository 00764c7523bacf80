// Preferences, saved in `localStorage`. If that is unavailable, they last until the tab is closed.

import { effect, type Signal, signal } from "@preact/signals";

function setting<T extends string>(name: string, choices: readonly [T, ...T[]]): Signal<T> {
  const key = `tablecast.${name}`;
  const chosen = signal(choices[0]);
  try {
    chosen.value = choices.find((choice) => choice === localStorage.getItem(key)) ?? choices[0];
  } catch {
    return chosen;
  }
  effect(() => {
    try {
      localStorage.setItem(key, chosen.value);
    } catch {
      // Losing a preference is harmless. The store reports full storage when it affects tables, the log or the state.
    }
  });
  return chosen;
}

export const theme = setting("theme", ["system", "light", "dark"]);
export const instructions = setting("instructions", ["follow", "print"]);
export const proseDice = setting("prose-dice", ["leave", "roll"]);
