// The packed package in a new project: its types, and Vite's two ways to a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";
import { Library, Roller } from "tablecast";
import { build, createServer, preview } from "vite";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const root = mkdtempSync(join(tmpdir(), "tablecast-"));
const config = { root, configFile: false, logLevel: "error" };
const expected = `${new Roller(new Library(), { seed: "moon" }).say("{roll:2d6} {name:dutch}")} limit`;
let browser;

before(async () => {
  const dist = here("../../../target/dist");
  const packed = readdirSync(dist).find((name) => name.endsWith(".tgz"));
  cpSync(here("project"), root, { recursive: true });
  execFileSync("npm", ["install", "--prefix", root, "--offline", "--no-audit", join(dist, packed)]);
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});

after(async () => {
  await browser?.close();
  rmSync(root, { recursive: true });
});

async function assertServes(server) {
  try {
    for (const name of ["inline.html", "fetched.html"]) {
      const page = await browser.newPage();
      await page.goto(server.resolvedUrls.local[0] + name);
      assert.equal(await page.locator("output").textContent(), expected);
    }
  } finally {
    await server.close();
  }
}

test("the type declarations compile without other packages", () => {
  execFileSync(here("../node_modules/.bin/tsc"), ["--project", root], { stdio: "inherit" });
});

test("TypeScript's `using` works", async () => {
  execFileSync(here("../node_modules/.bin/tsc"), ["--project", join(root, "tsconfig.using.json")], {
    stdio: "inherit",
  });
  const { rollOnce } = await import(pathToFileURL(join(root, "compiled/using.mjs")));
  assert.equal(rollOnce(), "2");
});

test("under Vite's development server", async () => {
  await assertServes(await (await createServer({ ...config, server: { port: 0 } })).listen());
});

test("built by Vite", async () => {
  const input = [join(root, "inline.html"), join(root, "fetched.html")];
  await build({ ...config, build: { rolldownOptions: { input } } });
  await assertServes(await preview({ ...config, preview: { port: 0 } }));
});

test("as one script in a worker, offline", async () => {
  const lib = { entry: join(root, "worker.ts"), formats: ["iife"], name: "worker", fileName: () => "worker.js" };
  await build({ ...config, build: { lib } });
  const page = await browser.newPage({ offline: true });
  const inWorker = (source) =>
    new Promise((resolve, reject) => {
      const worker = new globalThis.Worker(URL.createObjectURL(new Blob([source])));
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  assert.equal(await page.evaluate(inWorker, readFileSync(join(root, "dist/worker.js"), "utf8")), expected);
});

test("the runtime as one script, run inside a function as Twine does", async () => {
  const page = await browser.newPage({ offline: true });
  const source = readFileSync(join(root, "node_modules/tablecast/dist/runtime.script.js"), "utf8");
  await page.evaluate((story) => void new Function(`"use strict";${story}`)(), source);
  const said = await page.evaluate(() => {
    const { Library, Roller } = globalThis.Tablecast;
    const roller = new Roller(new Library(), { seed: "moon", world: { hero: { cry: "limit" } } });
    return roller.say("{roll:2d6} {name:dutch} {hero.cry}").text;
  });
  assert.equal(said, expected);
});
