import { Library, type Outcome, Roller, TablecastError } from "tablecast/core";

/** A seeded text, and how a roll ends that goes as deep as any can. */
export function play(): string {
  const roller = new Roller(new Library({ pit: [{ label: "x", c: "{distinct:pit#c*1}" }] }), { seed: "moon" });
  const said: Outcome = roller.say("{roll:2d6} {name:dutch}");
  try {
    return roller.roll("pit#c", { explain: true }).text;
  } catch (error) {
    return `${said.text} ${error instanceof TablecastError ? error.code : String(error)}`;
  }
}

export function show(): void {
  document.body.appendChild(document.createElement("output")).textContent = play();
}
