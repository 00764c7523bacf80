// Each view at both sizes and in both themes. The screenshots are left in test-results/, to be looked at.

import axe from "axe-core";
import { expect, fixture, type Tab, test } from "./tab";

const SCREENS = {
  laptop: { viewport: { width: 1366, height: 800 } },
  phone: { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
  landscape: { viewport: { width: 740, height: 375 }, hasTouch: true, isMobile: true },
};

async function inspect({ page }: Tab, name: string) {
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  expect
    .soft(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      name,
    )
    .toEqual([]);
  const tooWide = (parts: Element[]) =>
    parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className);
  expect.soft(await page.locator(".app, .page, .margin, .log, .table-list").evaluateAll(tooWide), name).toEqual([]);
}

for (const [screen, options] of Object.entries(SCREENS)) {
  for (const colorScheme of screen === "landscape" ? (["light"] as const) : (["light", "dark"] as const)) {
    test.describe(`${screen}, ${colorScheme}`, () => {
      test.use({ ...options, colorScheme, contextOptions: { reducedMotion: "reduce" } });

      test("every view is accessible and fits", async ({ tab, page }) => {
        await inspect(tab, "start");
        await tab.button("Roll Character").click();
        await expect(tab.button("Roll Age again")).toBeVisible();
        await inspect(tab, "record");
        await tab.show("Hoard");
        await tab.button("Roll").click();
        await expect(page.getByRole("article").filter({ hasText: "Hoard" })).toBeVisible();
        await inspect(tab, "generator");
        await tab.button("Save as a page").click();
        await expect(tab.button("Save the page")).toBeVisible();
        await inspect(tab, "save-page");
        await page.keyboard.press("Escape");
        await tab.view("Play");
        await tab.drop(fixture("marsh"));
        await tab.show("Quirks");
        await tab.button("Roll each column").click();
        await page.getByRole("article").filter({ hasText: "Habit" }).getByText("How it came about").click();
        await inspect(tab, "table");
        await tab.button("Dismiss").click();
        if (screen !== "laptop") await tab.view("Dice & log");
        await tab.roll("Roll d20");
        await inspect(tab, "log");
        await tab.button("Kept").click();
        await page.getByText("character1").click();
        await tab.button("Edit character1").click();
        await inspect(tab, "kept");
        await tab.button("History").click();
        await inspect(tab, "history");
        await page.keyboard.press("Escape");
        await tab.view("Files");
        await tab.button("Paste").click();
        await inspect(tab, "paste");
        await page.keyboard.press("Escape");
        await tab.paste("d6 Tide\n1-2 Low\n4-6 High, and {table:colr}\n");
        await expect(tab.findings).toBeVisible();
        await inspect(tab, "files");
        await tab.link("Pasted table").click();
        await expect(page.locator(".samples li")).toHaveCount(6);
        await inspect(tab, "write");
        await tab.view("Odds");
        await tab.link("4d6kh3").click();
        await expect(page.getByText("12.24")).toBeVisible();
        await inspect(tab, "dice-odds");
        await page.goBack();
        await tab.show("Welcome");
        await expect(page.getByRole("cell", { name: "Supper" })).toBeVisible();
        await inspect(tab, "table-odds");
      });
    });
  }
}

test("the chosen theme is kept", async ({ tab, page }) => {
  const theme = page.getByRole("button", { name: /^Theme/ });
  await theme.click();
  await theme.click();
  await tab.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await tab.view("Files");
  await page.getByText("Licences", { exact: true }).click();
  await expect(page.locator("details pre")).toContainText(/alegreya[^]*preact[^]*serde_json/);
});
