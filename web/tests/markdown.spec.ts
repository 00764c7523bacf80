import { expect, type Tab, test } from "./tab";

async function resultOf(tab: Tab, text: string) {
  await tab.add({ "t.json": JSON.stringify({ table: [text] }) });
  await tab.roll("Roll");
  return tab.results.first();
}

test("a result is drawn as Markdown, with no links, pictures or HTML", async ({ tab }) => {
  const text =
    "# Inn\n**Ale** is *thin*\n\n3. eel\n7. pike\n\n| A |\n|-|\n| b |\n\n[map](javascript:x) ![cat](c.png) <u>u</u>";
  const result = await resultOf(tab, text);
  await expect(result.locator(".result-heading, b, i, li[value='7'], td")).toHaveText([
    "Inn",
    "Ale",
    "thin",
    "pike",
    "b",
  ]);
  await expect(result).toContainText("map cat <u>u</u>");
  await expect(result.locator("a, img, u")).toHaveCount(0);
});

test("signs that only look like Markdown are kept", async ({ tab }) => {
  for (const text of [
    "2d6*10 gp or 1d4*5 sp",
    "- 2 to hit",
    "~5 or ~6 miles",
    "old_oak_door & <none>",
    "12.",
    "> 5 miles",
    "# of orcs: 3",
    "[Noun](s)",
  ])
    await expect(await resultOf(tab, text)).toHaveText(text);
});
