import type { Diagnostic, Fields, OutcomeData, RecordData, RolledRow, Step } from "./data.js";
import { parse } from "./json.js";
import type { RollResponse } from "./response.js";

/** One result. It prints as its text; the other properties are parsed on first use. */
export class Outcome {
  readonly text: string;
  readonly #response: RollResponse;
  #data: OutcomeData | undefined;

  /** @internal */
  constructor(response: RollResponse) {
    this.text = response.text;
    this.#response = response;
  }

  /** The total, if dice were the target. */
  get total(): number | undefined {
    return this.toJSON().total;
  }

  /** The rows that were printed, in order, if a table was the target. */
  get results(): RolledRow[] {
    return this.toJSON().results ?? [];
  }

  /** The names of all the events that fired, at any depth, in order. */
  get events(): string[] {
    return this.toJSON().events;
  }

  /** What could not be resolved, and rolls that had to be made again. */
  get warnings(): Diagnostic[] {
    return this.toJSON().warnings;
  }

  /** The steps that produced it, if `explain` was on. */
  get steps(): Step[] {
    return this.toJSON().steps ?? [];
  }

  /** Returns the whole result as plain data, which can be stored or posted from a worker. */
  toJSON(): OutcomeData {
    const { text, details } = this.#response;
    return (this.#data ??= { text, ...parse<Omit<OutcomeData, "text">>(`{${details}}`) });
  }

  toString(): string {
    return this.text;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.text;
  }
}

/** A copy of a record that a roller keeps. It prints as its captioned fields. */
export class RolledRecord implements RecordData {
  /** The name by which texts refer to it, such as `alien1`. */
  declare readonly name: string;
  /** The key of the table that made it. */
  declare readonly key: string;
  /** A record inside a field is an object of its own fields. */
  declare readonly fields: Fields;
  /** The display name of each field, in order. */
  declare readonly captions: { name: string; caption: string }[];
  /** The path of each locked field, such as `size` or `shops.2.keeper`. */
  declare readonly locked: string[];
  declare readonly text: string;
  declare readonly events: string[];
  declare readonly warnings: Diagnostic[];
  /** The steps that produced it, if `explain` was on. */
  readonly steps: Step[] = [];

  /** @internal */
  constructor(data: RecordData) {
    Object.assign(this, data);
  }

  toString(): string {
    return this.text;
  }
}
