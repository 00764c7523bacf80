// Numbers for people.

export const figure = (number: number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

export const count = (number: number, noun: string) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** It is 0% or 100% only when the chance is. */
export function percent(probability: number): string {
  if (probability > 0 && probability < 0.00005) return "<0.01%";
  if (probability < 1 && probability >= 0.99995) return ">99.99%";
  return `${figure(probability * 100)}%`;
}

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
