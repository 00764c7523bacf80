import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, fixture, test } from "./tab";
import { expectVersion1 } from "./version-1";

const PROGRAM = process.env.TABLECAST ?? join(import.meta.dirname, "../../target/release/tablecast");

test("an export of version 1 opens", async ({ tab }) => {
  await tab.pick("Files", fixture("export-1.json"));
  await expect(tab.notice).toContainText("Imported 3 files, 2 results, and the state of play.");
  await expectVersion1(tab);
});

test("an export with pinned tables, inputs, texts and nested records opens", async ({ tab }) => {
  await tab.pick("Files", fixture("export-1-with-records.json"));
  await expect(tab.link("Hamlet, pinned")).toBeVisible();
  await tab.button("Roll Stalls again").click();
  await expect(tab.resultCards.last()).toContainText(/Oak End.*Keeper: Ann.*Keeper: (Cy|Di).*Tolls: 7/);
  expect(await tab.roll("Roll {cyclic:tick|tock} again")).toBe("tock");
});

test("the state can be exported to the command line and imported again", async ({ tab }, info) => {
  const [tables, state] = [info.outputPath("count.json"), info.outputPath("state.json")];
  writeFileSync(tables, '{"title": "Count", "mode": "once", "table": ["one", "two", "three"]}');
  await tab.pick("Files", tables);
  expect(await tab.roll("Roll")).toBe("one");
  await tab.view("Files");
  writeFileSync(state, await tab.download("Export state"));
  const run = (target: string) =>
    String(execFileSync(PROGRAM, ["roll", target, "-f", tables, "--state", state])).trim();
  expect(run("count")).toBe("two");
  await tab.pick("Import state", state);
  expect(await tab.download("Export state")).toEqual(readFileSync(state));
  await tab.view("Play");
  expect(await tab.roll("Roll Count")).toBe("three");
  expect(await tab.roll("Roll d100")).toBe(run("d100"));
});

test("a damaged or newer export is refused, and changes nothing", async ({ tab }) => {
  const valid = readFileSync(fixture("export-1.json"), "utf8");
  const changed = (change: object) => JSON.stringify({ ...(JSON.parse(valid) as object), ...change });
  const refused = {
    "format version 2": changed({ version: 2 }),
    "cut short": valid.slice(0, -40),
    "its log is damaged": changed({ log: [{ id: 1 }] }),
    "the saved state is damaged": changed({ state: '{"version": 1}' }),
    "format version 7": '{"version": 7, "generator": ""}',
    "not an export": '{"table": ["Gull"]}',
  };
  await tab.roll("Roll d6");
  await tab.view("Files");
  const before = await tab.download("Export everything");
  for (const [cause, text] of Object.entries(refused)) {
    await tab.pick("Import", { "bad.json": text });
    await expect(tab.notice).toContainText(cause);
  }
  expect(await tab.download("Export everything")).toEqual(before);
});
