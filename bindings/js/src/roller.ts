import type * as wasm from "../generated/engine.js";
import { active, type Callbacks, type EventHandler, thrown } from "./callbacks.js";
import type { Odds, RecordData, RolledRow, RowOdds } from "./data.js";
import { Draws } from "./draws.js";
import { engine } from "./engine.js";
import { attempt, failure } from "./error.js";
import { parse, request, text } from "./json.js";
import { Library } from "./library.js";
import { Outcome, RolledRecord } from "./results.js";
import { World } from "./world.js";

export interface RollOptions {
  /** A warning is an error. */
  strict?: boolean;
  /** The result has `steps`. */
  explain?: boolean;
  /** Each column gets a roll of its own. */
  eachColumn?: boolean;
  /** Dice in the result's prose are rolled, as by `{dice:...}`. */
  rollDice?: boolean;
  /** The object or record that `this` means. */
  this?: string;
}

/** Its {@link RollOptions} hold for each call that does not say otherwise. */
export interface RollerOptions extends RollOptions {
  /** A number is its text, so `42` is `"42"`. With none, the system gives one. */
  seed?: string | number | bigint;
  world?: World;
  onEvent?: EventHandler;
}

export interface NameOptions extends RollOptions {
  /** `mixed` pools both lists, and `random` picks the gender first. */
  gender?: "male" | "female" | "mixed" | "random";
  /** No surname. */
  first?: boolean;
  /** A new name in the style of the list. */
  invent?: boolean;
}

export type OddsOptions = Omit<RollOptions, "explain">;

/** A target, as for `roll`, or a text, as for `say`. */
export type Subject = string | { text: string };

// The engine has the same numbers.
const [STRICT, EXPLAIN, EACH_COLUMN, ROLL_DICE, HANDLE_EVENTS, TARGET, TEXT, NAME] = [1, 2, 4, 8, 16, 0, 32, 64];

/** Rolls on a library, and holds the state of play. A call that fails changes none of that. */
export class Roller extends Draws {
  readonly #handle: wasm.Roller;
  readonly #defaults: RollOptions;
  readonly #callbacks: Callbacks;
  #library: Library;
  #world!: World;
  #seed: string | undefined;

  constructor(library: Library, { seed, world, onEvent, ...defaults }: RollerOptions = {}) {
    super();
    this.#library = expect(library, Library);
    this.#seed = seedText(seed);
    this.#handle = new (engine().Roller)(library.handle, this.#seed);
    this.#defaults = defaults;
    this.#callbacks = { tokens: library.tokens, onEvent };
    this.world = world ?? new World();
  }

  /** Goes on from what `save` gave, here or in any other Tablecast, also if the tables have been edited since. */
  static restore(library: Library, saved: string, options: Omit<RollerOptions, "seed"> = {}): Roller {
    const roller = new Roller(library, { ...options, seed: "" });
    roller.#ask("restore", saved);
    roller.#seed = undefined;
    return roller;
  }

  /** The seed that it began with, unless it was restored. */
  get seed(): string | undefined {
    return this.#seed;
  }

  /** Set it to go on with edited tables. Lists keep their places. */
  get library(): Library {
    return this.#library;
  }

  set library(library: Library) {
    attempt(() => this.#handle.setLibrary(expect(library, Library).handle));
    this.#library = library;
    this.#callbacks.tokens = library.tokens;
  }

  /** The objects that texts read; at first there are none. */
  get world(): World {
    return this.#world;
  }

  set world(world: World) {
    attempt(() => this.#handle.setWorld(expect(world, World).handle));
    this.#world = world;
  }

  get onEvent(): EventHandler | undefined {
    return this.#callbacks.onEvent;
  }

  set onEvent(handler: EventHandler | undefined) {
    this.#callbacks.onEvent = handler;
  }

  /** Rolls dice, or `KEY[:SUBTABLE][#COLUMN][@ROLL][*COUNT]`. */
  roll(target: string, options?: RollOptions): Outcome {
    return this.#roll(text(target, "a target"), TARGET, options);
  }

  /** Expands a text. */
  say(template: string, options?: RollOptions): Outcome {
    return this.#roll(text(template, "a text"), TEXT, options);
  }

  /** A name from a name list. */
  name(type = "random", options: NameOptions = {}): Outcome {
    const style = `${options.first ? "first" : ""} ${options.invent ? "invent" : ""}`;
    return this.#roll(`${text(type, "a name list")}:${options.gender ?? ""}:${style}`, NAME, options);
  }

  /** The next row of a table; undefined when a `once` list has ended. Its event is named, but not run. */
  nextRow(target: string, options?: RollOptions): RolledRow | undefined {
    return this.#ask("next_row", target, options);
  }

  /** For a deck or a shuffled list: the draws left in the pass under way, and how many a pass has. */
  cardsLeft(target: string): { left: number; total: number } | undefined {
    const cards = this.#ask<[number, number] | undefined>("cards_left", target);
    return cards && { left: cards[0], total: cards[1] };
  }

  /** Makes a record, and keeps it under a new name. */
  make(key: string, options?: RollOptions): RolledRecord {
    return new RolledRecord(this.#ask("make", key, options));
  }

  /** Rolls one of a record's fields again, and then those that read it. */
  reroll(record: string, field: string, options?: RollOptions): RolledRecord {
    return new RolledRecord(this.#ask("reroll", [record, field], options));
  }

  /** A record that has been made. */
  record(name: string): RolledRecord | undefined {
    const data = this.#ask<RecordData | undefined>("record", name);
    return data && new RolledRecord(data);
  }

  /** The names of the records that have been made. */
  records(): string[] {
    return this.#ask("records");
  }

  /** An object directly inside another, and of a type if one is given. Exits do not count. */
  pickChild(object: string, type?: string): string | undefined {
    return this.#ask("pick_child", [object, type]);
  }

  /** A visible exit of a room. */
  pickExit(room: string): string | undefined {
    return this.#ask("pick_exit", room);
  }

  /** A visible, unlocked exit of a room. */
  pickUnlockedExit(room: string): string | undefined {
    return this.#ask("pick_unlocked_exit", room);
  }

  /** The chance of each result that could come next. It changes no state. */
  odds(subject: Subject, options?: OddsOptions): Odds {
    return this.#weigh("odds", subject, options);
  }

  /** How often each row turns up in the next result. It changes no state. */
  rowOdds(subject: Subject, options?: OddsOptions): RowOdds {
    return this.#weigh("row_odds", subject, options);
  }

  /** Forgets the lists of a `KEY` or `KEY:SUBTABLE`, and the kept text or record of that name, if there is any. */
  reset(name: string): boolean {
    return this.#ask("reset", name);
  }

  /** Forgets every list's place, all kept text and all records. The generator goes on. */
  resetAll(): void {
    this.#ask("reset_all");
  }

  /** The state of play, as JSON: the generator, lists' places, kept text and records. */
  save(): string {
    return this.#ask("save");
  }

  /** @internal */
  protected send(request: string): string {
    return this.#handle.draw(request);
  }

  #roll(typed: string, form: number, options: RollOptions | undefined): Outcome {
    return new Outcome(this.#call("roll", typed, form, options));
  }

  #weigh<T>(name: string, subject: Subject, options: OddsOptions | undefined): T {
    const [typed, form] = typeof subject === "object" ? [subject.text, TEXT] : [subject, TARGET];
    return this.#ask(name, typed, options, form);
  }

  #ask<T>(name: string, argument?: unknown, options?: RollOptions, form = TARGET): T {
    return (parse(this.#call("ask", request(name, argument), form, options)) ?? undefined) as T;
  }

  #call(method: "roll" | "ask", argument: string, form: number, options: RollOptions | undefined): string {
    const defaults = this.#defaults;
    const flags =
      ((options?.strict ?? defaults.strict) ? STRICT : 0) |
      ((options?.explain ?? defaults.explain) ? EXPLAIN : 0) |
      ((options?.eachColumn ?? defaults.eachColumn) ? EACH_COLUMN : 0) |
      ((options?.rollDice ?? defaults.rollDice) ? ROLL_DICE : 0) |
      (this.#callbacks.onEvent ? HANDLE_EVENTS : 0);
    const object = options?.this ?? defaults.this;
    active.push(this.#callbacks);
    try {
      return this.#handle[method](argument, flags | form, object === undefined ? object : text(object, "`this`"));
    } catch (caught) {
      throw thrown.length > 0 ? thrown.at(-1) : failure(caught);
    } finally {
      active.pop();
      if (thrown.length > 0) thrown.length = 0;
    }
  }
}

function expect<T>(value: T, kind: new () => T): T {
  if (!(value instanceof kind)) throw new TypeError(`expected a ${kind.name}: make one with new ${kind.name}(...)`);
  return value;
}

function seedText(seed: RollerOptions["seed"]): string {
  if (typeof seed === "number" || typeof seed === "bigint") return String(seed);
  return text(seed ?? String(crypto.getRandomValues(new BigUint64Array(1))[0]), "a seed");
}
