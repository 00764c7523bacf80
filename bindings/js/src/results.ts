import type { Diagnostic, Fields, OutcomeData, RecordData, RolledRow, Step } from "./data.js";
import { parse } from "./json.js";

/** One result. It prints as its text; the other parts are read when they are first asked for. */
export class Outcome {
  readonly text: string;
  #parts: string | OutcomeData;

  /** @internal From a line of JSON and then the text. */
  constructor(answer: string) {
    const end = answer.indexOf("\n");
    this.text = answer.slice(end + 1);
    this.#parts = answer.slice(0, end);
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

  /** How it came about, if `explain` was on. */
  get steps(): Step[] {
    return this.toJSON().steps ?? [];
  }

  /** All of it as plain data, which can be stored or posted from a worker. */
  toJSON(): OutcomeData {
    if (typeof this.#parts === "string") this.#parts = parse<OutcomeData>(this.#parts);
    return this.#parts;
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
  /** What texts know it by, such as `alien1`. */
  declare readonly name: string;
  /** The key of the table that made it. */
  declare readonly key: string;
  declare readonly fields: Fields;
  /** What people call each field, in order. */
  declare readonly captions: { name: string; caption: string }[];
  declare readonly text: string;
  declare readonly events: string[];
  declare readonly warnings: Diagnostic[];
  /** How it came about, if `explain` was on. */
  readonly steps: Step[] = [];

  /** @internal */
  constructor(data: RecordData) {
    Object.assign(this, data);
  }

  toString(): string {
    return this.text;
  }
}
