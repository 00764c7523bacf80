// Small preferences. They last only as long as the tab where the browser stores nothing.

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
      // Full storage is said when it matters: for tables, the log and the state.
    }
  });
  return chosen;
}

export const theme = setting("theme", ["system", "light", "dark"]);
export const proseDice = setting("prose-dice", ["leave", "roll"]);
