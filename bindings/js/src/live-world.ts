// Worlds that are read as they are at the moment of a roll.

import type { GivenValue } from "./data.js";
import { expectValue } from "./values.js";

/** An object that answers for a game's objects, by name. */
export interface LiveWorld {
  has(object: string): boolean;
  /** Returns undefined or null if the attribute is unset. */
  attribute(object: string, name: string): GivenValue | null | undefined;
  /** Returns the names of the objects directly inside an object, in a stable order. */
  contents?(object: string): Iterable<string>;
  isA?(object: string, type: string): boolean;
}

/** A game's own objects by name, in an object or a `Map`. Texts read their public data, and never call a method. */
export type GameObjects = object;

/** @internal What the engine asks of a live world. */
export type Question =
  { kind: "has" | "contents"; object: string } | { kind: "attribute" | "isA"; object: string; name: string };

/** No path or list nests deeper than this, unless it holds itself. */
const MAX_DEPTH = 100;

/** @internal Checks a world that is not a `World`, and returns what answers for it. */
export function toLiveWorld(world: unknown): LiveWorld {
  if (!isObject(world) || isList(world) || world instanceof Promise) {
    throw new TypeError("a world must be a World, a game's objects by name, or an object with `has` and `attribute`");
  }
  if (typeof (world as Partial<LiveWorld>).attribute === "function") {
    if (typeof (world as Partial<LiveWorld>).has === "function") return world as LiveWorld;
    throw new TypeError("a world that has the method `attribute` needs `has` too");
  }
  const names = Object.keys(world);
  if (names.includes("objects") && names.every((name) => ["objects", "types", "$schema"].includes(name))) {
    throw new TypeError("this looks like a world's data: make a world of it with new World(...)");
  }
  return new ObjectsByName(world);
}

/** @internal Returns the answer as JSON. */
export function answer(world: LiveWorld, question: Question): string {
  const { object } = question;
  const truth = (result: unknown) => {
    if (result instanceof Promise) throw new TypeError("a world cannot answer with a promise: no roll waits");
    return String(Boolean(result));
  };
  switch (question.kind) {
    case "has":
      return truth(world.has(object));
    case "isA":
      return truth(world.isA?.(object, question.name));
    case "contents": {
      const names = world.contents?.(object) ?? [];
      return JSON.stringify(typeof names === "string" ? names : [...names]);
    }
    case "attribute": {
      const value = world.attribute(object, question.name) ?? null;
      return JSON.stringify(value === null ? value : expectValue(value, `\`${object}.${question.name}\``));
    }
  }
}

/** An object inside another is known by its path, such as `hero.pack.2`. So nothing is read until a text asks. */
class ObjectsByName implements LiveWorld {
  constructor(readonly objects: object) {}

  has(object: string): boolean {
    return this.#find(object) !== undefined;
  }

  attribute(object: string, name: string): GivenValue | undefined {
    return this.#describe(read(this.#find(object), name), `${object}.${name}`);
  }

  contents(object: string): string[] {
    const found = this.#find(object);
    const listed = isList(found) ? this.#describe(found, object) : this.attribute(object, "contents");
    if (Array.isArray(listed)) return listed.filter((item): item is string => typeof item === "string" && item !== "");
    const isParent = (parent: unknown) => parent === object || (parent !== undefined && parent === found);
    const children = this.#names().filter((other) => isParent(read(this.#find(other), "parent")));
    return children.sort();
  }

  isA(object: string, type: string): boolean {
    for (let next: unknown = this.#find(object); next; next = Object.getPrototypeOf(next)) {
      if ((next as { constructor?: { name?: string } }).constructor?.name === type) return true;
    }
    return [this.attribute(object, "types")].flat().includes(type);
  }

  #names(): string[] {
    const names: unknown[] = this.objects instanceof Map ? [...this.objects.keys()] : Object.keys(this.objects);
    return names.filter((name) => typeof name === "string");
  }

  #find(path: string, depth = 0): object | undefined {
    const dot = path.lastIndexOf(".");
    let found = read(this.objects, path);
    if (found === undefined && dot >= 0 && depth < MAX_DEPTH) {
      found = read(this.#find(path.slice(0, dot), depth + 1), path.slice(dot + 1));
    }
    return isObject(found) ? found : undefined;
  }

  /** Returns a value as texts see it: an object is its name in the world, or else its path. A function is unset. */
  #describe(value: unknown, path: string, depth = 0): GivenValue | undefined {
    if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return value;
    if (typeof value === "bigint") return String(value);
    if (!isObject(value)) return undefined;
    if (!isList(value)) return this.#names().find((name) => read(this.objects, name) === value) ?? path;
    if (depth > MAX_DEPTH) throw new TypeError("a list in the world holds itself, or nests too deeply");
    return [...value].map((item, at) => this.#describe(item, `${path}.${at + 1}`, depth + 1) ?? "");
  }
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function isList(value: unknown): value is Iterable<unknown> {
  return Array.isArray(value) || value instanceof Set || (ArrayBuffer.isView(value) && Symbol.iterator in value);
}

/** Returns a public property, a map's entry, or a list's item counted from 1. */
function read(owner: object | undefined, name: string): unknown {
  if (owner === undefined || name.startsWith("_")) return undefined;
  if (owner instanceof Map) return owner.get(name);
  if (isList(owner) && /^\d+$/.test(name)) return (Array.isArray(owner) ? owner : [...owner])[Number(name) - 1];
  return (owner as Record<string, unknown>)[name];
}
