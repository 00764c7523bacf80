// Reading the engine's reply to a roll. engine/src/response.rs is the other side, and its numbers must match these.

import { responseAddress, responseLength } from "../generated/engine.js";
import { toError } from "./error.js";

const SLOTS = 256;
const [NEW, NOT_KEPT, FAILED] = [SLOTS, 2 * SLOTS, 2 * SLOTS + 1];
/** The reply for a ticket that has expired. Nothing was rolled. */
export const EXPIRED = 2 * SLOTS + 2;

/** A result as the engine sent it. Equal results may share one. */
export interface RollResponse {
  readonly text: string;
  /** The other properties as JSON, with no braces around them. */
  readonly details: string;
}

const recent = new Array<RollResponse>(SLOTS);
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

let memory: WebAssembly.Memory;
let bytes = new Uint8Array();

export function setResponseMemory(engineMemory: WebAssembly.Memory): void {
  memory = engineMemory;
}

/** Returns the result that a reply stands for, or throws its failure. It must be given each roll's reply, at once. */
export function readReply(reply: number): RollResponse {
  if (reply < NEW) return recent[reply] as RollResponse;
  const buffer = readBuffer();
  if (reply === FAILED) throw toError(buffer);
  const end = buffer.indexOf("\n");
  const response = { text: buffer.slice(end + 1), details: buffer.slice(0, end) };
  if (reply !== NOT_KEPT) recent[reply - NEW] = response;
  return response;
}

function readBuffer(): string {
  // A view is emptied when the memory grows.
  if (bytes.length === 0) bytes = new Uint8Array(memory.buffer);
  const start = responseAddress();
  return decoder.decode(bytes.subarray(start, start + responseLength()));
}
