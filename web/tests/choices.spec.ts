// Modifiers, numbers rolled by hand, inputs, and the dice tray.

import { expect, fixture, test } from "./tab";

const numbered = (sides: number) =>
  `| d${sides} | Count |\n|-|-|\n` + Array.from({ length: sides }, (_, at) => `| ${at + 1} | n${at + 1} |\n`).join("");

test("a modifier is added once to what real dice show, and 0 on a d10 is 10", async ({ tab, page }) => {
  await tab.add({ "count.md": numbered(10) });
  const byHand = page.getByLabel("Rolled by hand");
  await byHand.fill("0");
  expect(await tab.roll("Look up 0")).toBe("n10");
  await page.getByLabel("Modifier").fill("+ 2");
  await expect(page.locator("th.range")).toHaveText("d10+2");
  await expect(byHand).toHaveAttribute("placeholder", "d10");
  await byHand.fill("3");
  expect(await tab.roll("Look up 3")).toBe("n5");
  await page.getByLabel("Modifier").fill("3d1");
  await byHand.fill("3");
  expect(await tab.roll("Look up 3")).toBe("n6");
  await byHand.fill("14");
  await tab.button("Look up 14").click();
  await expect(tab.notice).toContainText("d10 gives 1 to 10");
  await expect(byHand).toHaveValue("14");
});

test("every way to roll a table uses its modifier, and a bad one is refused", async ({ tab, page }) => {
  await tab.add({ "count.md": numbered(20) });
  await page.getByLabel("Modifier").fill("-50");
  expect(await tab.roll("Roll Count")).toBe("n1");
  expect(await tab.roll("Roll Count, recent")).toBe("n1");
  await tab.reload();
  await page.getByRole("searchbox").fill("count");
  await page.keyboard.press("Enter");
  await expect(tab.results).toHaveText(["n1", "n1", "n1"]);
  await page.getByLabel("Modifier").fill("STR");
  await expect(page.locator(".fault")).toContainText("STR is not a modifier");
  await tab.button("Roll Count").click();
  await expect(tab.notice).toContainText("STR is not a modifier");
  await expect(tab.resultCards).toHaveCount(3);
});

test("numbers rolled by hand go to the columns in order", async ({ tab, page }) => {
  await tab.add({ "pair.md": "| d3 | Left | Right |\n|-|-|-|\n| 1 | a | x |\n| 2 | b | y |\n| 3 | c | z |\n" });
  await page.getByLabel("Rolled by hand").fill("3, 1");
  expect(await tab.roll("Roll each column")).toMatch(/^Left: c\n+Right: x$/);
  await page.getByLabel("Rolled by hand").fill("2");
  expect(await tab.roll("Roll each column")).toMatch(/^Left: b\n+Right: [xyz]$/);
  await page.getByLabel("Rolled by hand").fill("1 2 3");
  await tab.button("Roll each column").click();
  await expect(tab.notice).toContainText("3 numbers for 2 columns");
});

test("inputs are a form, which a stored value answers until it is filled in", async ({ tab, page }) => {
  await tab.add({ "toll.md": "## Toll ($template)\n\n{{ask:road:low|high}}{{ask:carts:1}}{{=road}} {{=carts*2}}" });
  expect(await tab.roll("Roll")).toBe("low 2");
  await tab.button("Kept").click();
  await page.getByLabel("Name of a new value").fill("carts");
  await page.getByLabel("New value", { exact: true }).fill("4");
  await tab.button("Store").click();
  const carts = page.locator(".inputs").getByLabel("carts");
  await expect(carts).toHaveAttribute("placeholder", "4");
  await page.locator(".kept").getByLabel("carts", { exact: true }).fill("1.5");
  await page.keyboard.press("Enter");
  await expect(carts).toHaveAttribute("placeholder", "1.5");
  await tab.button("Log").click();
  await page.getByLabel("road").selectOption("high");
  expect(await tab.roll("Roll")).toBe("high 3");
  await carts.fill("10");
  expect(await tab.roll("Roll Toll")).toBe("high 20");
  await tab.link("Chart").click();
  await expect(page.getByRole("row", { name: "100%" })).toContainText("high 20");
});

test("printed instructions are followed, unless that is switched off", async ({ tab, page }) => {
  await tab.pick("Files", fixture("toll.md"));
  await tab.show("Find");
  expect(await tab.roll("Roll")).toContain("groat");
  await page.getByLabel("Do what the row says").uncheck();
  expect(await tab.roll("Roll")).toBe("Roll on the Coins table.");
});

test("the tray rolls a table or any text, and names bad dice as such", async ({ tab, page }) => {
  const box = page.getByLabel("Dice to roll");
  for (const [typed, expected] of Object.entries({
    season: /^(spring|summer|autumn|fall|winter)$/i,
    "a {roll:3d1} day ride": /^a 3 day ride$/,
    "3d1 x 10 gp": /^30 gp$/,
    "4d1 wolves and 2d1 bears": /^4 wolves and 2 bears$/,
  })) {
    await box.fill(typed);
    expect(await tab.roll("Roll dice")).toMatch(expected);
  }
  for (const typed of ["2d", "1d8+STR", "1d8 + STR", "4d6 drop lowest", "d20 with advantage"]) {
    await box.fill(typed);
    await tab.button("Roll dice").click();
    await expect(tab.notice).toContainText(`Could not roll ${typed}:`);
    await expect(tab.notice).not.toContainText("no table");
  }
});
