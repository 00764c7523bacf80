import { Library, type Outcome, Roller, TablecastError } from "tablecast/core";

/** Returns a seeded text, and the outcome of a roll that nests to the depth limit. */
export function play(): string {
  const roller = new Roller(new Library({ pit: [{ label: "x", c: "{distinct:pit#c*1}" }] }), { seed: "moon" });
  const said: Outcome = roller.say("{roll:2d6} {name:dutch}", { vars: { party: ["Ann"] as const, hero: { hp: 3 } } });
  try {
    return roller.roll("pit#c", { explain: true }).text;
  } catch (error) {
    return `${said.text} ${error instanceof TablecastError ? error.code : String(error)}`;
  }
}

export function show(): void {
  document.body.appendChild(document.createElement("output")).textContent = play();
}
