// The engine's requests and answers.

/** One request: its name and its argument, or a list of several. */
export function request(name: string, argument: unknown = null): string {
  return JSON.stringify({ [name]: argument });
}

/** Reads an answer whose names are ours, and so become camelCase. Users' own names are all under `fields`. */
export function parse<T>(answer: string): T {
  return rename(JSON.parse(answer)) as T;
}

function rename(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(rename);
  const renamed: Record<string, unknown> = {};
  for (const [name, part] of Object.entries(value)) {
    const camel = name.includes("_") ? name.replace(/_(.)/g, (_, first: string) => first.toUpperCase()) : name;
    renamed[camel] = name === "fields" ? part : rename(part);
  }
  return renamed;
}

/** The generated bindings trust their types, and would read anything else as memory. */
export function text(value: unknown, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string, not ${typeof value}`);
  return value;
}
