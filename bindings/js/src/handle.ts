// Owning and freeing the engine's memory.

import { requireStack } from "./stack.js";

declare global {
  /** For TypeScript projects whose `lib` lacks this. It merges with the standard declaration. */
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** The key of the method that `using` calls. Where the runtime lacks it, bundlers use this registered symbol. */
export const dispose: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for("Symbol.dispose");

/** @internal An object in the engine's memory, until it is freed. */
export class Handle<T extends { free(): void }> {
  #object: T | undefined;
  readonly #owner: string;

  /** @param owner The name of the public class, for the error. */
  constructor(object: T, owner: string) {
    this.#object = object;
    this.#owner = owner;
  }

  get(): T {
    if (!this.#object) throw new Error(`this ${this.#owner} has been freed, and cannot be used`);
    return this.#object;
  }

  free(): void {
    if (!this.#object) return;
    requireStack();
    this.#object.free();
    this.#object = undefined;
  }
}
