// Converts the engine's values and fractions to text, and back.

import type { Value } from "tablecast/core";

export function textOf(value: Value | undefined): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (typeof value !== "object") return String(value ?? "");
  return Object.entries(value)
    .map(([name, part]) => `${name}: ${textOf(part)}`)
    .join(", ");
}

/** Reads what the user typed in place of a value. A list stays a list, with commas between its items. */
export function typedValue(typed: string, old?: Value): Value {
  const text = typed.trim();
  if (Array.isArray(old)) return text === "" ? [] : text.split(",").map((item) => typedValue(item));
  if (text === "true" || text === "false") return text === "true";
  return /^-?\d{1,15}(\.\d+)?$/.test(text) && String(Number(text)) === text ? Number(text) : text;
}

/** Converts a fraction such as `1/6`. Its numerator and denominator may be too large for a JavaScript number. */
export function fractionToNumber(fraction: string): number {
  const [numerator = "0", denominator = "1"] = fraction.split("/");
  if (denominator.length < 280) return Number(numerator) / Number(denominator);
  const SCALE = 10n ** 30n;
  return Number((BigInt(numerator) * SCALE) / BigInt(denominator)) / Number(SCALE) || Number.MIN_VALUE;
}
