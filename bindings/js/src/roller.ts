import type * as wasm from "../generated/engine.js";
import { callbackStack, type Callbacks, type EventHandler, thrownByCallback } from "./callbacks.js";
import type { GivenValue, Odds, RecordData, RolledRow, RowOdds, Value, Vars } from "./data.js";
import { Draws } from "./draws.js";
import { engine } from "./engine.js";
import { callEngine, toError } from "./error.js";
import { dispose, Handle } from "./handle.js";
import { parse, request, expectString } from "./json.js";
import { Library } from "./library.js";
import { type GameObjects, type LiveWorld, toLiveWorld } from "./live-world.js";
import { checkOptions, type Names } from "./options.js";
import { Outcome, RolledRecord } from "./results.js";
import { requireStack } from "./stack.js";
import { Tickets } from "./tickets.js";
import { expectValue, varsJson } from "./values.js";
import { World } from "./world.js";

export interface RollOptions {
  /** Turns warnings into errors. */
  strict?: boolean;
  /** Records the result's `steps`. */
  explain?: boolean;
  /** Each column gets a roll of its own. */
  eachColumn?: boolean;
  /** Dice in the result's prose are rolled, as by `{dice:...}`. */
  rollDice?: boolean;
  /** What a row says to do, such as `Roll twice`, is done. */
  follow?: boolean;
  /** The object or record that `this` means. */
  this?: string;
  /** Variables for the result, which also answer its inputs. A call's lie over the roller's, name by name. */
  vars?: Vars;
}

/** The {@link RollOptions} given here are the defaults for every call. */
export interface RollerOptions extends RollOptions {
  /** A number is treated as text, so `42` equals `"42"`. The default is a random seed. */
  seed?: string | number | bigint;
  world?: World | LiveWorld | GameObjects;
  onEvent?: EventHandler;
}

export interface NameOptions extends RollOptions {
  /** `mixed` pools both lists, and `random` picks the gender first. */
  gender?: "male" | "female" | "mixed" | "random";
  /** Leaves out the surname. */
  first?: boolean;
  /** Invents a new name in the style of the list. */
  invent?: boolean;
}

export interface MakeOptions extends RollOptions {
  /** The record's name, in place of one such as `alien1`. A name in use is an error. */
  as?: string;
}

export type OddsOptions = Omit<RollOptions, "explain">;

/** A target, as for `roll`, or a text, as for `say`. */
export type Subject = string | { text: string };

type RestoreOptions = Omit<RollerOptions, "seed">;

const ROLL_OPTIONS: Names<RollOptions> = {
  strict: true,
  explain: true,
  eachColumn: true,
  rollDice: true,
  follow: true,
  this: true,
  vars: true,
};
const MAKE_OPTIONS: Names<MakeOptions> = { as: true, ...ROLL_OPTIONS };
const NAME_OPTIONS: Names<NameOptions> = { gender: true, first: true, invent: true, ...ROLL_OPTIONS };
const RESTORE_OPTIONS: Names<RestoreOptions> = { world: true, onEvent: true, ...ROLL_OPTIONS };
const ROLLER_OPTIONS: Names<RollerOptions> = { seed: true, ...RESTORE_OPTIONS };
const TEXT_SUBJECT: Names<Exclude<Subject, string>> = { text: true };

// These must match the flags in bindings/shared/src/roller.rs.
const [STRICT, EXPLAIN, EACH_COLUMN, ROLL_DICE, HANDLE_EVENTS, FOLLOW, LIVE_WORLD] = [1, 2, 4, 8, 16, 128, 256];
const [TARGET, TEXT, NAME] = [0, 32, 64];

/** A way to pass a call to the engine. */
interface Sender<T> {
  send(roller: wasm.Roller, argument: string, flags: number, object?: string, vars?: string): T;
}

const REQUESTS: Sender<string> = { send: (roller, ...call) => roller.call(...call) };

/** Rolls on a library, and holds the state of play. A call that fails changes none of that. */
export class Roller extends Draws {
  readonly #handle: Handle<wasm.Roller>;
  readonly #defaults: RollOptions;
  /** The JSON of the `vars` that it was made with. */
  readonly #vars: string | undefined;
  readonly #callbacks: Callbacks;
  readonly #tickets = { targets: new Tickets(), texts: new Tickets(), names: new Tickets() };
  #library: Library;
  #world!: World;
  /** The empty world that it began with, as long as nobody else has seen that. It is freed with the roller. */
  #privateWorld: World | undefined;
  #seed: string | undefined;

  constructor(library: Library, options: RollerOptions = {}) {
    super();
    checkOptions(options, ROLLER_OPTIONS);
    const { seed, world, onEvent, vars, ...defaults } = options;
    this.#vars = varsJson(vars);
    this.#library = expectInstance(library, Library);
    const text = (this.#seed = seedText(seed));
    const roller = callEngine(() => new (engine().Roller)(library.handle.get(), text));
    this.#handle = new Handle(roller, "Roller");
    this.#defaults = defaults;
    this.#callbacks = { tokens: library.tokens, onEvent };
    this.world = world ?? (this.#privateWorld = new World());
  }

  /** Continues from a state that any Tablecast front end saved, even if the tables have been edited since. */
  static restore(library: Library, saved: string, options: RestoreOptions = {}): Roller {
    checkOptions(options, RESTORE_OPTIONS);
    const roller = new Roller(library, { ...options, seed: "" });
    roller.#call("restore", saved);
    roller.#seed = undefined;
    return roller;
  }

  /** The seed that it began with, unless it was restored. */
  get seed(): string | undefined {
    return this.#seed;
  }

  /** Assign a new library to continue with edited tables. Lists keep their places. */
  get library(): Library {
    return this.#library;
  }

  set library(library: Library) {
    callEngine(() => this.#handle.get().setLibrary(expectInstance(library, Library).handle.get()));
    this.#library = library;
    this.#callbacks.tokens = library.tokens;
  }

  /** The objects that texts read; at first there are none. It returns what was assigned, even if that is live. */
  get world(): World {
    this.#privateWorld = undefined;
    return this.#world;
  }

  set world(world: World | LiveWorld | GameObjects) {
    const roller = this.#handle.get();
    if (world instanceof World) callEngine(() => roller.setWorld(world.handle.get()));
    this.#callbacks.world = world instanceof World ? undefined : toLiveWorld(world);
    this.#world = world as World;
  }

  get onEvent(): EventHandler | undefined {
    return this.#callbacks.onEvent;
  }

  set onEvent(handler: EventHandler | undefined) {
    this.#callbacks.onEvent = handler;
  }

  /** Rolls dice, or `KEY[:SUBTABLE][[CONDITION]][#COLUMN][@ROLL][*COUNT]`. */
  roll(target: string, options?: RollOptions): Outcome {
    return this.#roll(expectString(target, "a target"), TARGET, options);
  }

  /** Expands a text. */
  say(template: string, options?: RollOptions): Outcome {
    return this.#roll(expectString(template, "a text"), TEXT, options);
  }

  /** Returns a name from a name list. */
  name(type = "random", options: NameOptions = {}): Outcome {
    checkOptions(options, NAME_OPTIONS);
    const { gender, first, invent } = options;
    const style = `${first ? "first" : ""} ${invent ? "invent" : ""}`;
    const description = `${expectString(type, "a name list")}:${gender ?? ""}:${style}`;
    return new Outcome(this.#invoke(this.#tickets.names, description, NAME, options));
  }

  /** Draws a table's next row, without running its event. Returns undefined when a `once` list has ended. */
  nextRow(target: string, options?: RollOptions): RolledRow | undefined {
    return this.#call("next_row", target, options);
  }

  /** For a deck or a shuffled list, returns how many draws are left before it reshuffles, and the total. */
  cardsLeft(target: string): { left: number; total: number } | undefined {
    const cards = this.#call<[number, number] | undefined>("cards_left", target);
    return cards && { left: cards[0], total: cards[1] };
  }

  /** Makes a record, and keeps it under a new name. */
  make(key: string, options?: MakeOptions): RolledRecord {
    checkOptions(options, MAKE_OPTIONS);
    const { as, ...rest } = options ?? {};
    return new RolledRecord(this.#call("make", [key, as], rest));
  }

  /** Rolls all of a record's fields again, except those that are locked. */
  reroll(record: string, options?: RollOptions): RolledRecord;
  /** Rolls one field again, and then those that read it. The field may be a path, such as `shops.2.keeper`. */
  reroll(record: string, field: string, options?: RollOptions): RolledRecord;
  reroll(record: string, field: string | RollOptions = "", options?: RollOptions): RolledRecord {
    if (typeof field === "object" && field !== null && options === undefined) return this.reroll(record, "", field);
    return new RolledRecord(this.#call("reroll", [record, field], options));
  }

  /** Changes a field and locks it, and then rolls again the fields that read it. The field may be a path. */
  setField(record: string, field: string, value: GivenValue, options?: RollOptions): RolledRecord {
    return new RolledRecord(this.#call("set_field", [record, field, expectValue(value, "a field")], options));
  }

  /** Keeps a field, or else all of a record's fields, from being rolled again. The field may be a path. */
  lock(record: string, field = ""): RolledRecord {
    return new RolledRecord(this.#call("lock", [record, field]));
  }

  /** Undoes {@link lock}. */
  unlock(record: string, field = ""): RolledRecord {
    return new RolledRecord(this.#call("unlock", [record, field]));
  }

  /** Returns the record of this name, if one has been made. */
  record(name: string): RolledRecord | undefined {
    const data = this.#call<RecordData | undefined>("record", name);
    return data && new RolledRecord(data);
  }

  /** The names of the records that have been made. */
  records(): string[] {
    return this.#call("records");
  }

  /** Stores a value in the state, as `{{store:…}}` does. The name of a record is an error. */
  store(name: string, value: GivenValue): void {
    this.#call("store", [name, expectValue(value, "a stored value")]);
  }

  /** Returns the value that is stored or kept under this name. A row gives its label, and a record its fields. */
  stored(name: string): Value | undefined {
    // The names in a value are the user's own, so they are not converted to camelCase.
    return (
      (JSON.parse(this.#invoke(REQUESTS, request("stored", name), TARGET, undefined)) as Value | null) ?? undefined
    );
  }

  /** The names of the stored values. */
  storedNames(): string[] {
    return this.#call("stored_names");
  }

  /** Picks an object directly inside another, of the given type if there is one. Exits do not count. */
  pickChild(object: string, type?: string): string | undefined {
    return this.#call("pick_child", [object, type]);
  }

  /** Picks a visible exit of a room. */
  pickExit(room: string): string | undefined {
    return this.#call("pick_exit", room);
  }

  /** Picks a visible, unlocked exit of a room. */
  pickUnlockedExit(room: string): string | undefined {
    return this.#call("pick_unlocked_exit", room);
  }

  /** Returns the chance of each result that could come next. It changes no state. */
  odds(subject: Subject, options?: OddsOptions): Odds {
    return this.#odds("odds", subject, options);
  }

  /** Returns how often each row turns up in the next result. It changes no state. */
  rowOdds(subject: Subject, options?: OddsOptions): RowOdds {
    return this.#odds("row_odds", subject, options);
  }

  /** Forgets the lists of a `KEY` or `KEY:SUBTABLE`, and the stored value or record of that name, if there is any. */
  reset(name: string): boolean {
    return this.#call("reset", name);
  }

  /** Forgets every list's place, all stored values and all records. The random generator is not reset. */
  resetAll(): void {
    this.#call("reset_all");
  }

  /** Returns the state of play as JSON: the generator, lists' places, stored values and records. */
  save(): string {
    return this.#call("save");
  }

  /** Frees its memory without waiting for the garbage collector. Its library and its world keep working. */
  free(): void {
    if (callbackStack.includes(this.#callbacks)) {
      throw new Error("a roller cannot be freed inside its own token or event handler");
    }
    this.#handle.free();
    this.#privateWorld?.free();
  }

  /** Calls {@link free}, at the end of a `using` block. */
  [dispose](): void {
    this.free();
  }

  /** @internal */
  get handle(): Handle<wasm.Roller> {
    return this.#handle;
  }

  /** @internal */
  protected send(request: string): string {
    return this.#handle.get().draw(request);
  }

  #roll(input: string, inputKind: number, options: RollOptions | undefined): Outcome {
    checkOptions(options, ROLL_OPTIONS);
    return new Outcome(
      this.#invoke(inputKind === TEXT ? this.#tickets.texts : this.#tickets.targets, input, inputKind, options),
    );
  }

  #odds<T>(name: string, subject: Subject, options: OddsOptions | undefined): T {
    if (typeof subject === "object") checkOptions(subject, TEXT_SUBJECT);
    const [input, inputKind] = typeof subject === "object" ? [subject.text, TEXT] : [subject, TARGET];
    return this.#call(name, input, options, inputKind);
  }

  #call<T>(name: string, argument?: unknown, options?: RollOptions, inputKind = TARGET): T {
    checkOptions(options, ROLL_OPTIONS);
    return (parse(this.#invoke(REQUESTS, request(name, argument), inputKind, options)) ?? undefined) as T;
  }

  #invoke<T>(sender: Sender<T>, argument: string, inputKind: number, options: RollOptions | undefined): T {
    const defaults = this.#defaults;
    const flags =
      ((options?.strict ?? defaults.strict) ? STRICT : 0) |
      ((options?.explain ?? defaults.explain) ? EXPLAIN : 0) |
      ((options?.eachColumn ?? defaults.eachColumn) ? EACH_COLUMN : 0) |
      ((options?.rollDice ?? defaults.rollDice) ? ROLL_DICE : 0) |
      ((options?.follow ?? defaults.follow) ? FOLLOW : 0) |
      (this.#callbacks.onEvent ? HANDLE_EVENTS : 0) |
      (this.#callbacks.world ? LIVE_WORLD : 0);
    const object = options?.this ?? defaults.this;
    const vars = varLayers(this.#vars, varsJson(options?.vars));
    const roller = this.#handle.get();
    requireStack();
    callbackStack.push(this.#callbacks);
    try {
      if (object !== undefined) expectString(object, "`this`");
      return sender.send(roller, argument, flags | inputKind, object, vars);
    } catch (caught) {
      throw thrownByCallback.length > 0 ? thrownByCallback.at(-1) : toError(caught);
    } finally {
      callbackStack.pop();
      if (thrownByCallback.length > 0) thrownByCallback.length = 0;
    }
  }
}

/** Returns the JSON of a list in which a call's variables lie over the roller's, or undefined if there are none. */
function varLayers(below: string | undefined, above: string | undefined): string | undefined {
  const layers = below && above ? `${below},${above}` : (below ?? above);
  return layers && `[${layers}]`;
}

function expectInstance<T>(value: T, kind: new () => T): T {
  if (!(value instanceof kind)) throw new TypeError(`expected a ${kind.name}: make one with new ${kind.name}(...)`);
  return value;
}

function seedText(seed: RollerOptions["seed"]): string {
  if (typeof seed === "number" || typeof seed === "bigint") return String(seed);
  return expectString(seed ?? String(crypto.getRandomValues(new BigUint64Array(1))[0]), "a seed");
}
