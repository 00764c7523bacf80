import { expect, type Tab } from "./tab";

/** Asserts that the page has the data of `fixtures/export-1.json`. Every release must open that file. */
export async function expectVersion1(tab: Tab) {
  await expect(tab.results).toHaveText([/Mood: calm.*Says: I am calm/, "one"]);
  await tab.button("Roll Mood again").click();
  await expect(tab.results.first()).toContainText("I am cross");
  expect(await tab.roll("Roll Count")).toBe("two");
  expect(await tab.roll("Roll Old")).toBe("Café");
}
