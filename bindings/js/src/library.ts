import type * as wasm from "../generated/engine.js";
import type { Token } from "./callbacks.js";
import type { Diagnostic, Limits, ShownTable, TableInfo } from "./data.js";
import { attempt } from "./error.js";
import { type ConvertOptions, type Files, type Path, withFiles } from "./files.js";
import { parse, request } from "./json.js";

export interface LibraryOptions extends ConvertOptions {
  /** Custom tokens, by the word in `{{word:arguments}}`. */
  tokens?: Readonly<Record<string, Token>>;
  /** A file that cannot load goes to `diagnostics` and throws nothing. Files found in a folder always do. */
  lenient?: boolean;
}

/** Tables, ready to roll, beside the built-in ones. It never changes. */
export class Library {
  /** @internal */
  readonly handle: wasm.Library;
  /** @internal */
  readonly tokens: Map<string, Token>;

  constructor(files: Files = {}, options: LibraryOptions = {}) {
    this.tokens = new Map(Object.entries(options.tokens ?? {}));
    for (const [word, token] of this.tokens) {
      if (typeof token !== "function") throw new TypeError(`the token ${word} must be a function`);
    }
    this.handle = withFiles(files, options, !options.lenient, (read) => read.build([...this.tokens.keys()]));
  }

  /** Reads files and folders, in Node.js. */
  static load(paths: Path | readonly Path[], options: Omit<LibraryOptions, "paths"> = {}): Library {
    return new Library({}, { ...options, paths: [paths].flat() });
  }

  /** What did not load, and why. The rest works. */
  get diagnostics(): Diagnostic[] {
    return this.#ask("diagnostics");
  }

  get limits(): Limits {
    return this.#ask("limits");
  }

  /** Every mistake that can be found before play. */
  check(): Diagnostic[] {
    return this.#ask("check");
  }

  /** Describes every table and name list: yours in the order they were loaded, then the built-in ones. */
  tables(): TableInfo[] {
    return this.#ask("tables");
  }

  /** Another name for {@link tables}. */
  list(): TableInfo[] {
    return this.tables();
  }

  /** A table's rows as they are written, each with its chance. */
  show(target: string): ShownTable {
    return this.#ask("show", target);
  }

  /** The keys that tables need and that no table has, for a host that must fetch them. */
  missingKeys(): string[] {
    return this.#ask("missing_keys");
  }

  #ask<T>(name: string, argument?: string): T {
    return parse(attempt(() => this.handle.ask(request(name, argument))));
  }
}
