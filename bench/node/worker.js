/** `worker.js ENGINE FILE KEY` times rolls on request; `src/worker.rs` sends the requests. */

import { createInterface } from "node:readline";
import { rollFromArguments } from "./engines.js";

const roll = await rollFromArguments();

/**
 * @param {number} count
 * @returns {number} CPU seconds
 */
function time(count) {
  const start = process.cpuUsage();
  let length = 0;
  for (let done = 0; done < count; done++) {
    length += roll().length;
  }
  const { user, system } = process.cpuUsage(start);
  if (length === 0) {
    throw new Error("the results are empty");
  }
  return (user + system) / 1e6;
}

for await (const line of createInterface({ input: process.stdin })) {
  const [question, count] = line.split(" ");
  const answer = question === "time" ? time(Number(count)) : Array.from({ length: Number(count) }, roll);
  console.log(JSON.stringify(answer));
}
