// Printing. While it lasts, lists that the screen shows a part at a time are drawn whole.

import { signal } from "@preact/signals";

export const isPrinting = signal(false);

addEventListener("beforeprint", () => (isPrinting.value = true));
addEventListener("afterprint", () => (isPrinting.value = false));
matchMedia("print").addEventListener("change", ({ matches }) => (isPrinting.value = matches));

/** Prints one part of the view. The browser's own command prints the open table and then the log. */
export function printOnly(part: "table" | "log"): void {
  const { dataset } = document.documentElement;
  dataset.print = part;
  addEventListener("afterprint", () => delete dataset.print, { once: true });
  // The browser lays out the pages as soon as it is asked, so the lists are drawn first.
  isPrinting.value = true;
  setTimeout(print);
}
