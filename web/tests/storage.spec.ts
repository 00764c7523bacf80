import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { host } from "./host";
import { expect, fixture, type Tab, test } from "./tab";
import { expectVersion1 } from "./version-1";

/** Fills the database in the layout of version 1, before the page is opened. An array of numbers becomes bytes. */
async function fillDatabase({ page }: Tab, values: Record<string, unknown>, version = 1) {
  await page.goto(pathToFileURL(fixture("marsh/map.svg")).href);
  await page.evaluate(
    ({ values, version }) =>
      new Promise<void>((resolve) => {
        const opening = indexedDB.open("tablecast", version);
        opening.onupgradeneeded = () => {
          const [stamps, stored] = ["stamps", "values"].map((name) => opening.result.createObjectStore(name));
          for (const [key, value] of Object.entries(values)) {
            stamps?.put("planted", key);
            stored?.put(Array.isArray(value) ? new Uint8Array(value as number[]) : value, key);
          }
        };
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    { values, version },
  );
}

function stored({ page }: Tab, key: string) {
  return page.evaluate(
    (key) =>
      new Promise<unknown>((resolve) => {
        const opening = indexedDB.open("tablecast");
        opening.onsuccess = () => {
          const getting = opening.result.transaction("values").objectStore("values").get(key);
          getting.onsuccess = () => resolve(getting.result);
        };
      }),
    key,
  );
}

test("stored data of version 1 opens", async ({ blank: tab }) => {
  const { files, log, state } = JSON.parse(readFileSync(fixture("export-1.json"), "utf8")) as {
    files: { name: string; text?: string; base64: string }[];
    log: { id: string }[];
    state: string;
  };
  const values: Record<string, unknown> = { state };
  for (const { name, text, base64 } of files)
    values[`file:${name}`] = [...(text ? Buffer.from(text) : Buffer.from(base64, "base64"))];
  for (const entry of log) values[`log:${entry.id}`] = entry;
  await fillDatabase(tab, values);
  await expectVersion1(await tab.open());
});

test("a later release's data is left alone", async ({ blank: tab }) => {
  await fillDatabase(tab, { state: "later" }, 2);
  await tab.open();
  await expect(tab.alert).toContainText("A later release");
  await tab.roll("Roll Tavern");
  expect(await stored(tab, "state")).toBe("later");
});

test("damaged data is left alone until it is discarded", async ({ blank: tab }) => {
  await fillDatabase(tab, {
    state: '{"version": 1, "gener',
    "log:x": { text: 7 },
    "file:bird.txt": [...Buffer.from("Gull")],
  });
  await tab.open();
  await expect(tab.alert).toContainText("a result in the log is damaged; the saved state is damaged");
  expect(await tab.roll("Roll Bird")).toBe("Gull");
  expect(await stored(tab, "state")).toBe('{"version": 1, "gener');
  expect(JSON.parse(String(await tab.download("Download it")))).toEqual({
    state: '{"version": 1, "gener',
    "log:x": { text: 7 },
  });
  await tab.button("Discard it").click();
  await expect.poll(() => stored(tab, "log:x")).toBeUndefined();
  await tab.reload();
  await tab.roll("Roll Bird");
  await expect(tab.alert).toBeEmpty();
});

test("without storage the page says so, plays and exports", async ({ blank: tab, page }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("refused", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get: refuse });
  });
  await tab.open();
  await expect(tab.alert).toContainText("storage is unavailable");
  await tab.add({ "count.json": '{"mode": "once", "table": ["one", "two"]}' });
  expect([await tab.roll("Roll"), await tab.roll("Roll")]).toEqual(["one", "two"]);
  expect(JSON.parse(String(await tab.download("Export now")))).toMatchObject({
    files: [{ name: "count.json" }],
    log: [{ text: "two" }, { text: "one" }],
  });
});

test("with full storage a hosted page warns, keeps working, and saves when there is room", async ({
  blank: tab,
  page,
}) => {
  const { origin, requests } = await host();
  const browser = await page.context().newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 300_000 });
  await tab.open(origin);
  await tab.add({
    "large.json": `{"title": "Large", "table": ["whale"]} // ${randomBytes(900_000).toString("base64")}`,
  });
  await expect(tab.alert).toContainText("storage is full");
  expect(await tab.roll("Roll Large")).toBe("whale");
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.button("Try saving again").click();
  await expect(tab.alert).toBeEmpty();
  await tab.reload();
  await expect(tab.link("Large")).toBeVisible();
  await expect(tab.results).toHaveText(["whale"]);
  expect(requests).toEqual(["/", "/"]);
});
