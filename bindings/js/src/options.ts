// Refusing misspelt options, which would otherwise be ignored in silence.

import { engine } from "./engine.js";
import { callEngine } from "./error.js";

/** The names in an options type. The compiler makes sure that none is missing. */
export type Names<Options> = Readonly<Record<keyof Options, true>>;

/** Throws a TypeError unless `options` is missing, or is an object that has only `known` names. */
export function checkOptions(options: unknown, known: Readonly<Record<string, true>>, kind = "option"): void {
  if (options === undefined || options === null) return;
  if (typeof options !== "object" || Symbol.iterator in options) {
    const given = typeof options === "object" ? "a list or a map" : `a ${typeof options}`;
    throw new TypeError(
      `the ${kind}s must be an object with properties such as ${Object.keys(known)[0]}, not ${given}`,
    );
  }
  for (const name of Object.keys(options)) {
    if (known[name] !== true)
      throw new TypeError(callEngine(() => engine().unknownName(kind, name, Object.keys(known))));
  }
}
