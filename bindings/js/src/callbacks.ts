// What the engine calls back: custom tokens, event handlers and live worlds.

import type * as wasm from "../generated/engine.js";
import { Draws } from "./draws.js";
import { answer, type LiveWorld, type Question } from "./live-world.js";

/** A custom token. What it returns is text, and is not expanded. */
export type Token = (call: TokenCall) => string | number;

/** Handles a row's event, before the row's label is expanded. */
export type EventHandler = (event: RowEvent) => void;

/** Random draws that work only while the callback that received them runs. */
abstract class CallbackDraws extends Draws {
  #draws: wasm.Draws | undefined;

  /** @internal */
  withDraws<T>(draws: wasm.Draws, work: (self: this) => T): T {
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
export class TokenCall extends CallbackDraws {
  /** @param args The token's arguments, already expanded: `a` and `b` for `{{word:a:b}}`. */
  constructor(readonly args: string[]) {
    super();
  }
}

/** A row's event. */
export class RowEvent extends CallbackDraws {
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
  world?: LiveWorld;
}

/** @internal The callbacks of each engine call in progress, with the innermost call last. */
export const callbackStack: Callbacks[] = [];

/** @internal Holds what a callback threw until the engine call has failed, when it is thrown again. */
export const thrownByCallback: unknown[] = [];

type Callback = { kind: "token"; token: string; arguments: string[] } | { kind: "event"; event: string } | Question;

/** @internal The engine calls this to run a callback. It returns undefined if that threw. */
export function runCallback(json: string, draws: wasm.Draws): string | undefined {
  try {
    const [callback, callbacks] = [JSON.parse(json) as Callback, callbackStack.at(-1)];
    if (callback.kind === "event") {
      const event = new RowEvent(callback.event);
      const result = event.withDraws<unknown>(draws, () => callbacks?.onEvent?.call(undefined, event));
      if (result instanceof Promise) throw new TypeError("an event handler cannot return a promise: no roll waits");
      return event.said;
    }
    if (callback.kind !== "token") return callbacks?.world ? answer(callbacks.world, callback) : "null";
    const token = callbacks?.tokens.get(callback.token);
    return tokenText(
      callback.token,
      new TokenCall(callback.arguments).withDraws(draws, (call) => token?.(call)),
    );
  } catch (exception) {
    thrownByCallback.push(exception);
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
