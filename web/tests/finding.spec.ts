// Searching, pinned and recent tables, and groups.

import { deck, expect, test } from "./tab";

const oracle = (id: string, name: string) => ({
  _id: `oracle_rollable:isles/${id}`,
  name,
  oracle_type: "table_text",
  rows: [{ roll: { min: 1, max: 100 }, text: `from ${id}` }],
});

test("an exact title wins the search, and Enter leaves the box ready for the next", async ({ tab, page }) => {
  const tables = ["Reactions", "Action scene", "Action"].map((title) => ({ key: title, title, table: [title] }));
  await tab.add({ "t.json": JSON.stringify(tables) });
  for (const [at, keys] of ["/action", "/react", ""].entries()) {
    await page.keyboard.type(keys);
    await page.keyboard.press("Enter");
    await expect(tab.results).toHaveCount(at + 1);
  }
  await expect(tab.results).toHaveText(["Reactions", "Reactions", "Action"]);
});

test("recent tables keep their places, and a pinned one stays", async ({ tab, page }) => {
  const names = page.getByRole("region", { name: "Pinned and recent" }).getByRole("link");
  await tab.show("Season");
  await tab.button("Pin Season").click();
  for (const title of ["Color", "Direction", "Weather", "Color", "Tavern", "Treasure", "Encounter", "Dutch"])
    await tab.roll(`Roll ${title}`);
  const expected = ["Season", "Color", "Dutch", "Weather", "Tavern", "Treasure", "Encounter"];
  await expect(names).toHaveText(expected);
  await tab.reload();
  await expect(names).toHaveText(expected);
});

test("a large file's groups start folded, and its tables show their parents", async ({ tab, page }) => {
  const many = Array.from({ length: 50 }, (_, at) => oracle(`place/p${at}`, `Place ${at}`));
  const oracles = [oracle("name/islander/a", "Table A"), oracle("name/selkie/a", "Table A"), ...many];
  await tab.add({ "isles.json": JSON.stringify(oracles) });
  await expect(tab.link("Place 1")).toBeHidden();
  await page.getByRole("button", { name: "isles.json › Name" }).click();
  expect(await tab.roll("Roll Selkie: Table A")).toBe("from name/selkie/a");
  await tab.reload();
  await tab.link("Table A").first().click();
  await expect(page.locator(".parents")).toHaveText("Name › Islander");
});

test("a table keeps its pin and its cards when its key changes", async ({ tab, page }) => {
  await tab.add({ "a.json": deck(5) });
  await tab.button("Pin Omens").click();
  await tab.roll("Draw");
  await tab.view("Files");
  await tab.button("Rename a.json").click();
  await page.getByLabel("New name").fill("fates");
  await tab.button("Rename").click();
  await expect(tab.notice).toContainText("The table a is now fates");
  await tab.view("Play");
  await tab.link("Omens, pinned").click();
  await expect(page.getByText("4 of 5 left")).toBeVisible();
  const loot = "## Loot\n\n| d2 | Find |\n|-|-|\n| 1-2 | gold |\n";
  await tab.add({ "forest.md": loot });
  await tab.button("Pin Loot").click();
  await tab.add({ "cave.md": loot });
  await expect(tab.link("Loot (forest), pinned")).toBeVisible();
});
