import { attempt } from "./error.js";
import { request } from "./json.js";

/** Plain random draws. A roller, a token and an event all take theirs from the roller's one stream. */
export abstract class Draws {
  /** @internal */
  protected abstract send(request: string): string;

  /** True this percentage of the time: always for 100, never for 0. */
  chance(percent: number): boolean {
    return this.#draw("chance", percent);
  }

  /** True `times` in `outOf`. */
  chanceIn(times: number, outOf: number): boolean {
    return this.#draw("chance_in", [times, outOf]);
  }

  /** A whole number between two others, both included. */
  int(min: number, max: number): number {
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
      throw new TypeError(`int needs two whole numbers, not ${min} and ${max}`);
    }
    return this.#draw("int", [min, max]);
  }

  /** A number from 0 up to but not including 1. */
  float(): number {
    return this.#draw("float", null);
  }

  /** The total of dice such as `3d6+2`. */
  dice(dice: string): number {
    return this.#draw("dice", dice);
  }

  /** One of the items, or of the parts of a text between its semicolons; undefined if there is none. */
  pick(options: string): string | undefined;
  pick<T>(items: readonly T[]): T | undefined;
  pick(items: string | readonly unknown[]): unknown {
    if (typeof items === "string") return this.#draw("pick_string", items) ?? undefined;
    return items.length === 0 ? undefined : items[this.int(0, items.length - 1)];
  }

  #draw<T>(name: string, argument: unknown): T {
    return JSON.parse(attempt(() => this.send(request(name, argument)))) as T;
  }
}
