import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { convert, Library, Roller } from "tablecast";

const ownKeys = (library) => library.tables().flatMap(({ key, file }) => (file ? [key] : []));

test("text, bytes and data load", () => {
  const library = new Library({
    "a.csv": "d4,Find\n1-4,rope",
    "b.txt": Buffer.from("\ufeffcafé", "utf16le"),
    "c.yaml": new TextEncoder().encode("table: [owl]").buffer,
    d: { origin: ["#bird.s#"], bird: ["wren"] },
  });
  const texts = ownKeys(library).map((key) => new Roller(library).roll(key).text);
  assert.deepEqual(texts, ["rope", "café", "owl", "wrens"]);
  assert.deepEqual(ownKeys(new Library([{ key: "listed", table: ["x"] }])), ["listed"]);
  assert.deepEqual(ownKeys(new Library(new Map([["mapped", ["x"]]]))), ["mapped"]);
});

test("an argument that is not a set of files is refused", () => {
  const bare = { key: "bare", table: ["x"] };
  for (const files of ["tables.json", Buffer.from("{}"), bare, { a: undefined }, { a: Promise.resolve("x") }]) {
    assert.throws(() => new Library(files), TypeError);
  }
});

test("a broken file throws, unless the library is lenient", () => {
  const files = { "broken.json": '{"table":\n["a", }', good: ["x"] };
  const error = { name: "TablecastError", code: "syntax", file: "broken.json", line: 2, message: /^broken\.json:2: / };
  assert.throws(() => new Library(files), error);
  const library = new Library(files, { lenient: true });
  assert.equal(library.diagnostics[0].endLine, 2);
  assert.deepEqual(ownKeys(library), ["good"]);
});

test("a folder loads each readable file once", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "tablecast-"));
  context.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "b"));
  for (const name of ["a.txt", "b/c.txt", "d.txt", ".hidden.txt", "map.png"]) writeFileSync(join(folder, name), "row");
  writeFileSync(join(folder, "huge.txt"), "row\n".repeat(100));
  symlinkSync(folder, join(folder, "b/loop"));
  symlinkSync(join(folder, "nowhere"), join(folder, "gone.md"));

  const library = Library.load([folder, pathToFileURL(join(folder, "a.txt"))], { limits: { fileSize: 99 } });
  assert.deepEqual(ownKeys(library), ["a", "c", "d"]);
  assert.equal(library.diagnostics.map(({ code }) => code).join(), "host,limit");
  assert.throws(() => Library.load(join(folder, "nowhere")), { code: "ENOENT" });
});

test("a folder leaves out what is ignored and what holds no table", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "tablecast-"));
  context.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "in/drafts"), { recursive: true });
  for (const name of ["LICENSE.txt", "a.txt", "b.txt", "c.txt", "d.txt", "drafts/e.txt"]) {
    writeFileSync(join(folder, "in", name), "row");
  }
  writeFileSync(join(folder, "in/package.json"), '{"name": "notes", "version": "1.0.0"}');
  writeFileSync(join(folder, ".tablecastignore"), "drafts/\n!b.txt\n/in/d.txt\n");
  writeFileSync(join(folder, "in/.ignore"), "[bc].txt\n");

  const library = Library.load(join(folder, "in"));
  assert.deepEqual([ownKeys(library), library.diagnostics], [["a", "b"], []]);
  const named = Library.load(["in", "in/LICENSE.txt", "in/drafts"].map((name) => join(folder, name)));
  assert.deepEqual(ownKeys(named), ["a", "b", "license", "e"]);
});

test("tables() describes your tables and then the built-in ones, as list() does", () => {
  const library = new Library({ zoo: { title: "The Zoo", table: ["{table:ape}"] }, ape: ["ape"] });
  const [zoo, ape, ...builtIn] = library.tables();
  assert.deepEqual([zoo.key, zoo.title, zoo.file, zoo.dependencies], ["zoo", "The Zoo", "zoo.json", ["ape"]]);
  assert.equal(ape.key, "ape");
  assert.ok(builtIn.length > 0 && builtIn.every(({ file }) => file === null));
  assert.deepEqual(library.list(), library.tables());
});

test("a file over the size limit is refused, and one at the limit loads", () => {
  const limits = { fileSize: 4 };
  assert.deepEqual(ownKeys(new Library({ "a.txt": "rope" }, { limits })), ["a"]);
  assert.throws(() => new Library({ "a.txt": "ropes" }, { limits }), { code: "limit", file: "a.txt" });
});

test("tables can be shown, checked and converted", () => {
  const files = { loot: [{ label: "{table:gems}", weight: 2 }, "dust"] };
  const library = new Library(files);
  assert.equal(library.show("loot").rows[0].chance, "2/3");
  assert.deepEqual(library.missingKeys(), ["gems"]);
  assert.equal(library.check()[0].code, "unknown-table");
  assert.equal(new Library({ "loot.md": convert(files, "markdown").text }).show("loot").rows[0].chance, "2/3");
});

test("limits can be changed", () => {
  const library = new Library({}, { limits: { dice: 3 } });
  assert.deepEqual([library.limits.dice, library.limits.resultSize], [3, 16 << 20]);
  assert.throws(() => new Roller(library).dice("4d6"), { code: "limit" });
  assert.throws(() => new Library({}, { limits: { depth: 500 } }), { code: "limit", message: /no room/ });
  assert.throws(() => new Library({}, { limits: { depth: 501 } }), /at most 500/);
  for (const limits of [{ dise: 1 }, { dice: -1 }]) assert.throws(() => new Library({}, { limits }), TypeError);
});
