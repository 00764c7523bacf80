// Checking the values that a caller gives. `JSON.stringify` would turn a `Map` into `{}`, and drop a function.

/** Throws a TypeError unless the value is text, a finite number, a boolean, or a list or plain object of those. */
export function expectValue<T>(value: T, what: string): T {
  valueJson(value, what);
  return value;
}

/** Returns the JSON of a `vars` option, or undefined if there is none. */
export function varsJson(vars: unknown): string | undefined {
  if (vars === undefined || vars === null) return undefined;
  if (kindOf(vars) !== "Object") throw new TypeError(`vars must be an object of values by name, not ${kindOf(vars)}`);
  return valueJson(vars, "vars");
}

const VALUE_KINDS = ["String", "Number", "Boolean", "Array", "Object"];

function valueJson(value: unknown, what: string): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, name: string, part: unknown) {
    // `part` has been through `toJSON`, which would hide a `Date`.
    const kind = kindOf(this[name]);
    if (VALUE_KINDS.includes(kind) || (kind === "undefined" && name !== "" && !Array.isArray(this))) return part;
    const place = name === "" ? what : `\`${name}\` in ${what}`;
    throw new TypeError(`${place} must be text, a number, a boolean, a list or a plain object, not ${kind}`);
  });
}

/** Returns the name of a value's built-in class, or the value itself if it is null, undefined or not finite. */
function kindOf(value: unknown): string {
  if (value === undefined) return "undefined";
  if (value === null) return "null";
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
