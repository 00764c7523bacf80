import { init } from "tablecast/core";
import url from "tablecast/tablecast.wasm?url";

import { show } from "./play.ts";

await init(url);
show();
