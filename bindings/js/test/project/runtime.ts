// Only type-checked: the runtime's declarations stand alone, and take each kind of world.

import { Library, type LiveWorld, Roller, World } from "tablecast/runtime";

const answering: LiveWorld = { has: (name) => name === "hero", attribute: () => 3 };
export const roller = new Roller(new Library(), { world: answering });
roller.world = { hero: new Date() };
roller.world = new World();
roller.world.set("hero", "hp", 3);
