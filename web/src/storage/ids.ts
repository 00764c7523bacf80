/** Not `crypto.randomUUID`, which a page served over plain HTTP lacks. */
export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(16).padStart(8, "0")).join("");
}
