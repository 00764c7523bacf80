import type * as wasm from "../generated/engine.js";
import type { Fields, Value } from "./data.js";
import { engine } from "./engine.js";
import { callEngine } from "./error.js";
import { dispose, Handle } from "./handle.js";
import { request } from "./json.js";

export interface WorldData {
  /** The types that each type inherits from. */
  types?: Record<string, string[]>;
  /** Attributes by object. `parent` puts one inside another, `types` lists its types, and `to` makes it an exit. */
  objects?: Record<string, Fields>;
}

/** A game's objects, which texts read by name. It can be changed at any time, in an event handler too. */
export class World {
  /** @internal */
  readonly handle: Handle<wasm.World>;

  /** Copies the data, which may be JSON text. */
  constructor(data: WorldData | string = {}) {
    const json = typeof data === "string" ? data : JSON.stringify(data);
    const world = callEngine(() => new (engine().World)(json));
    this.handle = new Handle(world, "World");
  }

  has(object: string): boolean {
    return this.#call("has", object);
  }

  /** The names of the objects and exits directly inside an object. */
  contents(object: string): string[] {
    return this.#call("contents", object);
  }

  get(object: string, attribute: string): Value | undefined {
    return this.#call<Value | null>("get", [object, attribute]) ?? undefined;
  }

  /** Sets an attribute, and adds the object if it is missing. Setting `parent` moves it; null unsets. */
  set(object: string, attribute: string, value: Value | null): void {
    if (typeof value === "number" && !Number.isFinite(value)) throw new TypeError(`an attribute cannot be ${value}`);
    this.#call("set", [object, attribute, value]);
  }

  /** Adds an object if it is missing, and sets these attributes. */
  add(object: string, attributes: Fields = {}): void {
    this.#call("add", object);
    for (const [attribute, value] of Object.entries(attributes)) this.set(object, attribute, value);
  }

  /** Removes an object. What was inside it stays in the world. */
  remove(object: string): void {
    this.#call("remove", object);
  }

  /** Adds an object with the attributes of another, or replaces it. Returns whether the other exists. */
  copy(original: string, copy: string): boolean {
    return this.#call("copy", [original, copy]);
  }

  /** Sets which types a type inherits from. */
  inherit(type: string, from: readonly string[]): void {
    this.#call("inherit", [type, from]);
  }

  /** Returns the data that the constructor takes. A roller's saved state does not include the world. */
  toJSON(): Required<WorldData> {
    return this.#call("data");
  }

  /** Frees its memory without waiting for the garbage collector. Rollers that have it keep working. */
  free(): void {
    this.handle.free();
  }

  /** Calls {@link free}, at the end of a `using` block. */
  [dispose](): void {
    this.free();
  }

  #call<T>(name: string, argument?: unknown): T {
    return JSON.parse(callEngine(() => this.handle.get().call(request(name, argument)))) as T;
  }
}
