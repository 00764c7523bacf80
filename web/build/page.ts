// Packs the page, its worker and the engine into one HTML file: `tsx build/page.ts OUTPUT`.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { licences } from "./licences";

const MAX_BYTES = 4_000_000;
/** Newer syntax is rewritten for these. The docs and `page.html` name them too. */
const OLDEST_BROWSERS = ["chrome105", "firefox115", "safari16.4"];

const inputs: string[] = [];

async function bundle(entry: string): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    format: "iife",
    target: OLDEST_BROWSERS,
    legalComments: "none",
    loader: { ".woff2": "dataurl", ".md": "text" },
  });
  inputs.push(...Object.keys(metafile.inputs));
  return outputFiles.map(({ text }) => text).join("");
}

const packed = (id: string, content: string | Buffer) =>
  `<script id="${id}" type="application/gzip">${gzipSync(content, { level: 9 }).toString("base64")}</script>`;

const hashOf = (script: string) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;

/** The Content Security Policy: nothing may be fetched, and only `scripts` may run. The editor needs inline styles. */
const policy = (scripts: string[]) =>
  [
    "default-src 'none'",
    `script-src ${scripts.map(hashOf).join(" ")} 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "font-src data:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");

const [output] = process.argv.slice(2);
if (!output) throw new Error("name the file to write");

const [start, app] = [await bundle("src/start.ts"), await bundle("src/main.tsx")];
const parts: Record<string, string> = {
  policy: policy([start, app]),
  styles: `<style>${await bundle("src/styles/index.css")}</style>`,
  scripts: [
    packed("wasm", readFileSync("../bindings/js/generated/tablecast.wasm")),
    packed("worker", await bundle("src/worker/main.ts")),
    packed("app", app),
    packed("licences", licences(inputs)),
    `<script>${start}</script>`,
  ].join("\n"),
};
const page = readFileSync("src/page.html", "utf8").replace(
  /%(policy|styles|scripts)%/g,
  (_, name: string) => parts[name] ?? "",
);
const size = Buffer.byteLength(page);
if (size >= MAX_BYTES) throw new Error(`the page has ${size} bytes, and must stay under ${MAX_BYTES}`);
writeFileSync(output, page);
console.log(`${output} (${(size / 1e6).toFixed(2)} MB)`);
