import { expect, test } from "./tab";

const FILES = {
  "t.json": JSON.stringify([
    { key: "hamlet", fields: { size: "{cyclic:small|large}", stalls: "{{=make(stall, 2)}}" } },
    { key: "stall", fields: { keeper: "{cyclic:Ann|Bo|Cy|Di|Ed|Fay}", sign: "{this.keeper}’s" } },
  ]),
};

test.beforeEach(async ({ tab }) => {
  await tab.add(FILES);
  await tab.show("Hamlet");
  await tab.roll("Make one");
});

test("a field is rolled again at any depth, what changed with it is named, and it can be undone", async ({ tab }) => {
  await tab.button("Roll Keeper of Stalls 2 again").click();
  await expect(tab.results).toContainText(/Ann’s.*Keeper: Cy.*Cy’s/);
  await expect(tab.notice).toContainText("Changed with it: Sign.");
  await tab.button("Undo").click();
  await expect(tab.results).toContainText(/Ann’s.*Keeper: Bo.*Bo’s/);
  await tab.button("Roll Stalls 1 again").click();
  await expect(tab.results).toContainText(/Cy’s.*Bo’s/);
});

test("a record is named, edited and locked, and stays so when the rest is rolled again", async ({ tab, page }) => {
  await tab.button("Edit Hamlet").click();
  await page.getByLabel("Name of the record").fill("Oak End");
  await page.keyboard.press("Enter");
  await expect(tab.resultCards.getByRole("heading")).toHaveText("Oak End · Hamlet");
  await page.getByLabel("Keeper of Stalls 1", { exact: true }).fill("Zed");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Sign of Stalls 1", { exact: true })).toHaveValue("Zed’s");
  await tab.button("Lock Size").click();
  await tab.button("Roll all but the locked").click();
  await expect(page.getByLabel("Keeper of Stalls 2", { exact: true })).not.toHaveValue("Bo");
  await tab.reload();
  await expect(tab.results).toContainText(/Size: small.*Keeper: Zed/);
  await page.getByLabel("Dice to roll").fill("{Oak End.size}");
  expect(await tab.roll("Roll dice")).toBe("small");
});

test("a record is still under Kept when the log is cleared, until it is forgotten", async ({ tab, page }) => {
  await tab.button("Clear").click();
  await tab.button("Kept").click();
  await page.getByText("hamlet1").click();
  await tab.button("Roll Size again").click();
  await expect(page.locator(".kept")).toContainText("Size: large");
  await tab.button("Forget hamlet1").click();
  await expect(page.locator(".kept")).toContainText("None yet");
});

test("a logged record does not change the one that has its name after a reset", async ({ tab }) => {
  await tab.button("Roll Size again").click();
  await expect(tab.results).toContainText("large");
  await tab.view("Files");
  await tab.button("Reset state").click();
  await tab.view("Play");
  await tab.roll("Roll Hamlet");
  await tab.button("Roll Size again").last().click();
  await expect(tab.notice).toContainText("no longer holds this record");
  await expect(tab.results.first()).toContainText("small");
});
