import type * as wasm from "../generated/engine.js";
import type { Fields, Value } from "./data.js";
import { engine } from "./engine.js";
import { attempt } from "./error.js";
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
  readonly handle: wasm.World;

  /** Copies the data, which may be JSON text. */
  constructor(data: WorldData | string = {}) {
    this.handle = attempt(() => new (engine().World)(typeof data === "string" ? data : JSON.stringify(data)));
  }

  has(object: string): boolean {
    return this.#ask("has", object);
  }

  /** The names of the objects and exits directly inside an object. */
  contents(object: string): string[] {
    return this.#ask("contents", object);
  }

  get(object: string, attribute: string): Value | undefined {
    return this.#ask<Value | null>("get", [object, attribute]) ?? undefined;
  }

  /** Sets an attribute, and adds the object if need be. Setting `parent` moves it; null unsets. */
  set(object: string, attribute: string, value: Value | null): void {
    if (typeof value === "number" && !Number.isFinite(value)) throw new TypeError(`an attribute cannot be ${value}`);
    this.#ask("set", [object, attribute, value]);
  }

  /** Adds an object if need be, and sets these attributes. */
  add(object: string, attributes: Fields = {}): void {
    this.#ask("add", object);
    for (const [attribute, value] of Object.entries(attributes)) this.set(object, attribute, value);
  }

  /** Removes an object. What was inside it stays in the world. */
  remove(object: string): void {
    this.#ask("remove", object);
  }

  /** Adds an object with the attributes of another, or replaces it. Returns whether the other exists. */
  copy(original: string, copy: string): boolean {
    return this.#ask("copy", [original, copy]);
  }

  /** Says which types a type inherits from. */
  inherit(type: string, from: readonly string[]): void {
    this.#ask("inherit", [type, from]);
  }

  /** The data that the constructor takes. A roller's saved state does not hold it. */
  toJSON(): Required<WorldData> {
    return this.#ask("data");
  }

  #ask<T>(name: string, argument?: unknown): T {
    return JSON.parse(attempt(() => this.handle.ask(request(name, argument)))) as T;
  }
}
