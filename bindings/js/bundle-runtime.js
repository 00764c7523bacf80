// Bundles dist/runtime.js, as tsc wrote it, into one module and one classic script. `cargo xtask npm` runs this.
// The argument is the folder that has the small engine's WebAssembly and its glue.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";

import { build } from "vite";

const generated = process.argv[2];
const deflated = deflateRawSync(readFileSync(join(generated, "tablecast.wasm")), { level: 9, memLevel: 9 });
const fflateLicense = readFileSync("node_modules/fflate/LICENSE", "utf8").trim();

/** @type {import("vite").Plugin} */
const smallEngine = {
  name: "small-engine",
  enforce: "pre",
  resolveId(id) {
    if (id === "virtual:runtime-wasm") return id;
    return id.endsWith("/generated/engine.js") ? join(generated, "engine.js") : null;
  },
  load: (id) => (id === "virtual:runtime-wasm" ? `export const deflated = "${deflated.toString("base64")}";` : null),
};

const postBanner = `/*! Tablecast: MIT OR Apache-2.0. It includes a part of fflate:\n\n${fflateLicense}\n*/`;
await build({
  configFile: false,
  logLevel: "error",
  plugins: [smallEngine],
  build: {
    emptyOutDir: false,
    target: "es2022",
    lib: { entry: "dist/runtime.js", name: "Tablecast" },
    rolldownOptions: {
      output: [
        { format: "es", entryFileNames: "runtime.js", postBanner, keepNames: true },
        {
          format: "iife",
          name: "Tablecast",
          entryFileNames: "runtime.script.js",
          postBanner,
          keepNames: true,
          // Twine runs a story's JavaScript inside a function, where `var` makes no global.
          postFooter: "globalThis.Tablecast = Tablecast;",
        },
      ],
    },
  },
});
