// Fills `dist/` with all that the extension ships.

import { copyFile, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { GRAMMARS } from "./grammar.js";

await rm("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.cjs",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

for (const grammar of GRAMMARS) {
  await writeFile(`dist/${grammar.scopeName}.json`, JSON.stringify(grammar));
}
await copyFile("../../schema/tables.schema.json", "dist/tables.schema.json");
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  await copyFile(`../../${licence}`, `dist/${licence}`);
}

async function notice(folder: string): Promise<string> {
  const licence = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!licence) throw new Error(`${folder} has no licence file`);
  return `${folder.replace(/.*node_modules\//, "")}\n\n${await readFile(`${folder}/${licence}`, "utf8")}`;
}

const bundled = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
await writeFile("dist/NOTICES", (await Promise.all([...new Set(bundled)].map(notice))).join("\n\n"));
