import { expect, test } from "./tab";

test("paper has the whole table and the whole log, and nothing to press", async ({ tab, page }) => {
  await tab.add({ "reeds.txt": Array.from({ length: 250 }, (_, at) => `reed ${at + 1}\n`).join("") });
  await tab.button("Roll").evaluate((button: HTMLElement) => {
    for (let rolled = 0; rolled < 35; rolled++) button.click();
  });
  await expect(page.getByRole("button", { name: "Show more (5 left)" })).toBeVisible();
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  await expect(page.locator(".sheet tbody tr")).toHaveCount(250);
  await expect(tab.resultCards).toHaveCount(35);
  await expect(page.locator("button:visible, input:visible, a:visible")).toHaveCount(0);
  await expect(page.getByRole("cell", { name: "reed 250" })).toHaveCSS("color", "rgb(0, 0, 0)");
  const pdf = await page.pdf({ path: test.info().outputPath("printed.pdf") });
  expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)?.length).toBeGreaterThan(3);
});
