// `tsconfig.json` leaves this out, because it stands for a project whose `lib` has no `Symbol.dispose`.

import { Library, Roller, World } from "tablecast";

export function rollOnce(): string {
  using library = new Library();
  using world = new World();
  using roller = new Roller(library, { world });
  return roller.roll("2d1").text;
}
