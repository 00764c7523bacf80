import type * as wasm from "../generated/engine.js";
import type { Token } from "./callbacks.js";
import type { Diagnostic, Limits, ShownTable, TableInfo } from "./data.js";
import { callEngine } from "./error.js";
import { type ConvertOptions, type Files, type Path, withFiles } from "./files.js";
import { dispose, Handle } from "./handle.js";
import { parse, request } from "./json.js";
import { checkOptions, type Names } from "./options.js";

export interface LibraryOptions extends ConvertOptions {
  /** Custom tokens, by the word in `{{word:arguments}}`. */
  tokens?: Readonly<Record<string, Token>>;
  /** Reports a file that cannot load in `diagnostics` instead of throwing, as is always done inside folders. */
  lenient?: boolean;
}

type LoadOptions = Omit<LibraryOptions, "paths">;

const LOAD_OPTIONS: Names<LoadOptions> = { tokens: true, limits: true, lenient: true };
const LIBRARY_OPTIONS: Names<LibraryOptions> = { ...LOAD_OPTIONS, paths: true };

/** An immutable set of tables that are ready to roll: yours and the built-in ones. */
export class Library {
  /** @internal */
  readonly handle: Handle<wasm.Library>;
  /** @internal */
  readonly tokens: Map<string, Token>;

  constructor(files?: Files, options?: LibraryOptions);
  /** @internal Wraps a library that the engine has built already. */
  constructor(files: Files, options: LibraryOptions, built: wasm.Library);
  constructor(files: Files = {}, options: LibraryOptions = {}, built?: wasm.Library) {
    checkOptions(options, LIBRARY_OPTIONS);
    this.tokens = new Map(Object.entries(options.tokens ?? {}));
    for (const [word, token] of this.tokens) {
      if (typeof token !== "function") throw new TypeError(`the token ${word} must be a function`);
    }
    built ??= withFiles(files, options, !options.lenient, (read) => read.build([...this.tokens.keys()]));
    this.handle = new Handle(built, "Library");
  }

  /** Reads files and folders, in Node.js. */
  static load(paths: Path | readonly Path[], options: LoadOptions = {}): Library {
    checkOptions(options, LOAD_OPTIONS);
    return new Library({}, { ...options, paths: [paths].flat() });
  }

  /** The problems found while loading. The tables that did load still work. */
  get diagnostics(): Diagnostic[] {
    return this.#call("diagnostics");
  }

  get limits(): Limits {
    return this.#call("limits");
  }

  /** Returns every mistake that can be found without playing. */
  check(): Diagnostic[] {
    return this.#call("check");
  }

  /** Describes every table and name list: yours in the order they were loaded, then the built-in ones. */
  tables(): TableInfo[] {
    return this.#call("tables");
  }

  /** Another name for {@link tables}. */
  list(): TableInfo[] {
    return this.tables();
  }

  /** Returns a table's rows as they are written, each with its chance. */
  show(target: string): ShownTable {
    return this.#call("show", target);
  }

  /** Returns the keys that tables refer to but that are not loaded, so that you can fetch them. */
  missingKeys(): string[] {
    return this.#call("missing_keys");
  }

  /** Frees its memory without waiting for the garbage collector. Rollers that have it keep working. */
  free(): void {
    this.handle.free();
  }

  /** Calls {@link free}, at the end of a `using` block. */
  [dispose](): void {
    this.free();
  }

  #call<T>(name: string, argument?: string): T {
    return parse(callEngine(() => this.handle.get().call(request(name, argument))));
  }
}
