// Custom tokens and event handlers.

import type * as wasm from "../generated/engine.js";
import { Draws } from "./draws.js";

/** A custom token. What it returns is text, and is not expanded. */
export type Token = (call: TokenCall) => string | number;

/** Handles a row's event, before the row's label is expanded. */
export type EventHandler = (event: RowEvent) => void;

/** Draws that last as long as the function that was given them. */
abstract class LentDraws extends Draws {
  #draws: wasm.Draws | undefined;

  /** @internal */
  during<T>(draws: wasm.Draws, work: (lent: this) => T): T {
    this.#draws = draws;
    try {
      return work(this);
    } finally {
      this.#draws = undefined;
    }
  }

  /** @internal */
  protected send(request: string): string {
    if (!this.#draws) throw new Error("this token or event is over: draw from the roller");
    return this.#draws.draw(request);
  }
}

/** One use of a custom token. */
export class TokenCall extends LentDraws {
  /** @param args What follows the token's word, expanded: `a` and `b` for `{{word:a:b}}`. */
  constructor(readonly args: string[]) {
    super();
  }
}

/** A row's event. */
export class RowEvent extends LentDraws {
  /** @internal */
  said = "";

  constructor(readonly name: string) {
    super();
  }

  /** Adds text before the row's label. It is not expanded. */
  say(text: string): void {
    this.said += text;
  }
}

/** @internal */
export interface Callbacks {
  tokens: Map<string, Token>;
  onEvent: EventHandler | undefined;
}

/** @internal The callbacks of the calls that are under way, the innermost last. */
export const active: Callbacks[] = [];

/** @internal What a callback threw, until the call that ran it has failed. */
export const thrown: unknown[] = [];

type Callback = { token: string; arguments: string[] } | { event: string };

/** @internal Called by the engine. */
export function callBack(json: string, draws: wasm.Draws): string | undefined {
  try {
    const [callback, callbacks] = [JSON.parse(json) as Callback, active.at(-1)];
    if ("event" in callback) {
      const event = new RowEvent(callback.event);
      const result = event.during<unknown>(draws, () => callbacks?.onEvent?.call(undefined, event));
      if (result instanceof Promise) throw new TypeError("an event handler cannot return a promise: no roll waits");
      return event.said;
    }
    const token = callbacks?.tokens.get(callback.token);
    return tokenText(
      callback.token,
      new TokenCall(callback.arguments).during(draws, (call) => token?.(call)),
    );
  } catch (exception) {
    thrown.push(exception);
    return undefined;
  } finally {
    draws.free();
  }
}

function tokenText(word: string, result: unknown): string {
  if (typeof result === "string" || typeof result === "number") return String(result);
  const kind = result instanceof Promise ? "a promise" : typeof result;
  throw new TypeError(`the token ${word} must return a string or a number, not ${kind}`);
}
