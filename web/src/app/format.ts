// Formats numbers, times and paths for display.

export const formatNumber = (number: number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

export const formatCount = (number: number, noun: string) =>
  `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Formats a probability as a percentage, and never rounds it to 0% or 100%. */
export function formatPercent(probability: number): string {
  if (probability > 0 && probability < 0.00005) return "<0.01%";
  if (probability < 1 && probability >= 0.99995) return ">99.99%";
  return `${formatNumber(probability * 100)}%`;
}

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const formatList = (items: string[]) => new Intl.ListFormat("en").format(items);

const TIME_FORMAT = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DATE_FORMAT = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** Formats a moment as its time if it is today, and otherwise as its date. */
export function formatTime(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return (isToday ? TIME_FORMAT : DATE_FORMAT).format(time);
}
