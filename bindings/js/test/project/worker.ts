import "tablecast";

import { play } from "./play.js";

postMessage(play());
