import "tablecast";

import { show } from "./play.ts";

show();
