// Writes targets: KEY[:SUBTABLE][@ROLL].

export interface Aim {
  key: string;
  subtable?: string;
  modifier?: number;
  /** A number rolled by hand, as typed. */
  rolled?: string;
}

/** A key may hold any character, or look like dice. */
const quote = (name: string) => `"${name.replaceAll('"', '""')}"`;

export const signed = (modifier: number) => (modifier < 0 ? `${modifier}` : `+${modifier}`);

export function target({ key, subtable, modifier = 0, rolled }: Aim): string {
  const table = subtable === undefined ? quote(key) : `${quote(key)}:${quote(subtable)}`;
  if (rolled === undefined) return modifier === 0 ? table : `${table}@${signed(modifier)}`;
  if (modifier === 0) return /^0+$/.test(rolled) ? `${table}@${rolled}` : `${table}@=${rolled}`;
  // On percentile dice `00` is a hundred.
  const number = /^00+$/.test(rolled) ? 10 ** rolled.length : rolled;
  return `${table}@=${number}${signed(modifier)}`;
}
