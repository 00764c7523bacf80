// Converts the engine's values and fractions for display.

import type { Fields, Value } from "tablecast/core";

export function textOf(value: Value | undefined): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (typeof value !== "object") return String(value ?? "");
  return Object.entries(value)
    .map(([name, part]) => `${name}: ${textOf(part)}`)
    .join(", ");
}

/** Like {@link textOf}, but the records that a field holds get a line for each of their own fields. */
export function fieldText(value: Value | undefined, indent = "  "): string {
  const lines = (record: Fields, marker: string) => {
    const inner = indent + " ".repeat(marker.length);
    const line = ([name, part]: [string, Value], at: number) =>
      `\n${at === 0 ? indent + marker : inner}${name}: ${fieldText(part, `${inner}  `)}`;
    return Object.entries(record).map(line).join("");
  };
  if (isRecord(value)) return lines(value, "");
  if (!Array.isArray(value) || !value.every(isRecord)) return textOf(value);
  return value.map((record, at) => lines(record, `${at + 1}. `)).join("");
}

const isRecord = (value: Value | undefined): value is Fields => typeof value === "object" && !Array.isArray(value);

/** Converts a fraction such as `1/6`. Its numerator and denominator may be too large for a JavaScript number. */
export function fractionToNumber(fraction: string): number {
  const [numerator = "0", denominator = "1"] = fraction.split("/");
  if (denominator.length < 280) return Number(numerator) / Number(denominator);
  const SCALE = 10n ** 30n;
  return Number((BigInt(numerator) * SCALE) / BigInt(denominator)) / Number(SCALE) || Number.MIN_VALUE;
}
