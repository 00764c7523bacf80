// The engine's requests and responses.

/** Builds a request from its name and its argument. Several arguments are passed as an array. */
export function request(name: string, argument: unknown = null): string {
  return JSON.stringify({ [name]: argument });
}

/** Parses a response, and converts its property names to camelCase, except the user's own under `fields`. */
export function parse<T>(response: string): T {
  return camelCaseKeys(JSON.parse(response)) as T;
}

function camelCaseKeys(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(camelCaseKeys);
  const renamed: Record<string, unknown> = {};
  for (const [name, part] of Object.entries(value)) {
    renamed[camelCase(name)] = name === "fields" ? part : camelCaseKeys(part);
  }
  return renamed;
}

export function camelCase(name: string): string {
  return name.includes("_") ? name.replace(/_(.)/g, (_, first: string) => first.toUpperCase()) : name;
}

/** Throws unless the value is a string. The generated bindings do not check, and would misread any other type. */
export function expectString(value: unknown, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string, not ${typeof value}`);
  return value;
}
