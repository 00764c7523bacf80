// Rolling by ticket: a number for an input that the engine has parsed, so that it need not be copied in and found again.

import type * as wasm from "../generated/engine.js";
import { EXPIRED, readReply, type RollResponse } from "./response.js";

const MAX_TICKETS = 256;

/** One roller's tickets for one kind of input. */
export class Tickets {
  readonly #byInput = new Map<string, number>();

  /** Rolls the input. */
  send(roller: wasm.Roller, input: string, flags: number, object?: string, vars?: string): RollResponse {
    const ticket = this.#byInput.get(input);
    const reply = ticket === undefined ? EXPIRED : roller.rollTicket(ticket, flags, object, vars);
    if (reply !== EXPIRED) return readReply(reply);
    const response = readReply(roller.roll(input, flags, object, vars));
    this.#keep(input, roller.ticket(input, flags));
    return response;
  }

  #keep(input: string, ticket: number | undefined): void {
    if (ticket === undefined) return;
    if (this.#byInput.size === MAX_TICKETS) this.#byInput.clear();
    this.#byInput.set(input, ticket);
  }
}
