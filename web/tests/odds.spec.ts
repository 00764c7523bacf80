import { expect, type Tab, test } from "./tab";

async function ask(tab: Tab, question: string) {
  await tab.page.getByLabel("Dice or text").fill(question);
  await tab.button("Show odds").click();
}

test.beforeEach(({ tab }) => tab.view("Odds"));

test("dice have a chart, a mean and the chance of at least each total", async ({ tab, page }) => {
  await ask(tab, "3d6");
  await expect(page.getByRole("definition")).toHaveText(["10.5", "±2.96", "3", "18"]);
  await expect(page.locator(".histogram .column")).toHaveCount(16);
  await expect(page.getByRole("row", { name: /^11 / }).getByRole("cell")).toHaveText(["11", "12.5%", "50%"]);
  await ask(tab, "400d6");
  await expect(page.getByRole("definition").first()).toHaveText("1,400");
  expect(await page.locator(".histogram .column").count()).toBeLessThanOrEqual(100);
});

test("a text has odds, and omitted results and errors are reported", async ({ tab, page }) => {
  await ask(tab, "{chance:25:rain|sun}");
  await expect(page.locator("tbody tr")).toHaveText(["sun75%", "rain25%"]);
  await ask(tab, "d6!");
  await expect(page.getByText("Others, not listed, come up <0.01% of the time.")).toBeVisible();
  await ask(tab, "tavren");
  await expect(page.getByText("did you mean tavern?")).toBeVisible();
});

test("a table has odds for whole results and for each row", async ({ tab, page }) => {
  const tables = { default: ["{table:this:beast} and {table:this:beast}"], beast: ["eel", "heron"] };
  await tab.view("Files");
  await tab.add({ "pair.json": JSON.stringify({ tables }) });
  await tab.view("Odds");
  await tab.show("Pair");
  await tab.button("Whole results").click();
  await expect(page.getByRole("row", { name: "25%" })).toHaveCount(4);
  await tab.button("Each row").click();
  await expect(page.getByRole("row", { name: "75%" })).toHaveText(["eel75%", "heron75%"]);
  await tab.show("Tavern");
  await expect(page.getByRole("columnheader", { name: "tavern · keeper" }).first()).toBeVisible();
});

test("odds that take long can be stopped, and play goes on meanwhile", async ({ tab, page }) => {
  await expect(page.getByRole("definition").first()).toHaveText("7");
  // However fast the machine, this question keeps its worker busy until the worker is terminated.
  const wait = () => {
    self.postMessage = () => {
      for (;;);
    };
  };
  await page.workers().at(-1)?.evaluate(wait);
  await ask(tab, "20d20");
  await tab.button("Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
  await tab.button("Start again").click();
  await expect(page.getByRole("definition").first()).toHaveText("210");
  await page.workers().at(-1)?.evaluate(wait);
  await ask(tab, "30d20");
  await expect(tab.button("Stop")).toBeVisible();
  await tab.view("Play");
  expect(await tab.roll("Roll d6")).toMatch(/^[1-6]$/);
});

test("the results beyond those listed count among the others", async ({ tab, page }) => {
  await ask(tab, "{int:1:100} and {int:1:100}");
  await expect(
    page.getByText("The first 5,000 are listed. Others, not listed, come up 50% of the time."),
  ).toBeVisible();
});
