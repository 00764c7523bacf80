/** Returns 16 random hex digits. `crypto.randomUUID` is not available to a page served over plain HTTP. */
export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(16).padStart(8, "0")).join("");
}
