// The engine's values and fractions, for the screen.

import type { Value } from "tablecast/core";

export function textOf(value: Value | undefined): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (typeof value !== "object") return String(value ?? "");
  return Object.entries(value)
    .map(([name, part]) => `${name}: ${textOf(part)}`)
    .join(", ");
}

/** The parts of a fraction may be too long for a number. */
export function numberOf(fraction: string): number {
  const [above = "0", below = "1"] = fraction.split("/");
  if (below.length < 280) return Number(above) / Number(below);
  const SCALE = 10n ** 30n;
  return Number((BigInt(above) * SCALE) / BigInt(below)) / Number(SCALE) || Number.MIN_VALUE;
}
