import { callEngine } from "./error.js";
import { request } from "./json.js";

/** Random numbers and picks. A roller, its tokens and its event handler all draw from the same seeded stream. */
export abstract class Draws {
  /** @internal */
  protected abstract send(request: string): string;

  /** Returns true this percentage of the time: always for 100, never for 0. */
  chance(percent: number): boolean {
    return this.#draw("chance", percent);
  }

  /** Returns true with a chance of `times` in `outOf`. */
  chanceIn(times: number, outOf: number): boolean {
    return this.#draw("chance_in", [times, outOf]);
  }

  /** Returns a whole number from `min` to `max`, inclusive. */
  int(min: number, max: number): number {
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
      throw new TypeError(`int needs two whole numbers, not ${min} and ${max}`);
    }
    return this.#draw("int", [min, max]);
  }

  /** Returns a number from 0 up to but not including 1. */
  float(): number {
    return this.#draw("float", null);
  }

  /** Rolls dice such as `3d6+2`, and returns the total. */
  dice(dice: string): number {
    return this.#draw("dice", dice);
  }

  /** Picks an item from a list, or from a semicolon-separated string. Returns undefined if that is empty. */
  pick(options: string): string | undefined;
  pick<T>(items: readonly T[]): T | undefined;
  pick(items: string | readonly unknown[]): unknown {
    if (typeof items === "string") return this.#draw("pick_string", items) ?? undefined;
    return items.length === 0 ? undefined : items[this.int(0, items.length - 1)];
  }

  #draw<T>(name: string, argument: unknown): T {
    return JSON.parse(callEngine(() => this.send(request(name, argument)))) as T;
  }
}
