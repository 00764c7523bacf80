/** `print.js ENGINE FILE KEY COUNT` prints results, one a line, in writes as large as Tablecast's. */

import { rollFromArguments } from "./engines.js";

const WRITE_SIZE = 65536;

const roll = await rollFromArguments();
let waiting = "";
for (let left = Number(process.argv[5]); left > 0; left--) {
  waiting += `${roll()}\n`;
  if (waiting.length >= WRITE_SIZE) {
    process.stdout.write(waiting);
    waiting = "";
  }
}
process.stdout.write(waiting);
