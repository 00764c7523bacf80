import { deck, expect, test } from "./tab";

test("deleted text can be undone after a visit to Play, with the cursor where it was", async ({ tab, page }) => {
  await tab.add({ "bird.txt": "Gull\nTern\n" });
  await tab.button("Edit").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await tab.view("Play");
  await tab.view("Write");
  await tab.button("Undo typing").click();
  await expect(tab.editor).toHaveText("GullTern");
  await tab.editor.getByText("Tern").click();
  await tab.view("Play");
  await tab.view("Write");
  await tab.editor.focus();
  await page.keyboard.type("s");
  await expect(tab.editor).toHaveText("GullTerns");
});

test("an earlier version outlasts a reload", async ({ tab, page }) => {
  await tab.add({ "bird.txt": "Gull\n" });
  await tab.button("Edit").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("Skua");
  await expect(page.locator(".samples li").first()).toHaveText("Skua");
  await page.reload();
  await tab.button("Versions").click();
  await expect(page.getByLabel("Its text")).toHaveValue("Gull\n");
  await tab.button("Restore").click();
  await expect(tab.editor).toHaveText("Gull");
  await tab.button("Versions").click();
  await expect(page.getByLabel("Its text")).toHaveValue("Skua");
});

test("a double click on Remove removes one file, and each removal can be undone", async ({ tab }) => {
  await tab.add({ "a.txt": "A", "b.txt": "B", "c.txt": "C" });
  await tab.view("Files");
  await tab.button("Remove a.txt").dblclick({ delay: 80 });
  await expect(tab.fileNames).toHaveText(["b.txt", "c.txt"]);
  await tab.button("Remove c.txt").click();
  await tab.button("Undo: Remove c.txt").click();
  await tab.button("Undo: Remove a.txt").click();
  await expect(tab.fileNames).toHaveText(["a.txt", "b.txt", "c.txt"]);
});

test("an earlier step is undone from the history, whatever notices came after it", async ({ tab, page }) => {
  const first = await tab.roll("Roll Color");
  await tab.button("Clear").click();
  await expect(tab.resultCards).toHaveCount(0);
  const second = await tab.roll("Roll d100");
  await tab.add({ "bird.txt": "Gull" });
  await tab.button("History").click();
  await page.getByRole("dialog").getByRole("button", { name: "Undo: Clear the log" }).click();
  await tab.button("Close").click();
  await expect(tab.results).toHaveText([second, first]);
  await expect(tab.link("Bird")).toBeVisible();
});

test("undoing a reset takes back the draw after it too, says so, and can be redone", async ({ tab, page }) => {
  await tab.add({ "omens.json": deck(5) });
  await tab.roll("Draw");
  await tab.roll("Draw");
  await tab.button("Reset").click();
  await tab.roll("Draw");
  await expect(page.getByText("4 of 5 left")).toBeVisible();
  await tab.button("Undo").click();
  await expect(tab.notice).toContainText(/Undone: Reset Omens.*undone too: Roll Omens/);
  await expect(page.getByText("3 of 5 left")).toBeVisible();
  await tab.button("Redo").click();
  await expect(page.getByText("4 of 5 left")).toBeVisible();
  await expect(tab.resultCards).toHaveCount(3);
});

test("a step that another tab has built on is not undone", async ({ tab, second }) => {
  await tab.add({ "omens.json": deck(5) });
  await tab.roll("Draw");
  await expect(second.resultCards).toHaveCount(1);
  await second.roll("Roll Omens");
  await expect(tab.resultCards).toHaveCount(2);
  await tab.button("Undo: Roll Omens").click();
  await expect(tab.notice).toContainText("perhaps in another tab");
  await expect(tab.page.getByText("3 of 5 left")).toBeVisible();
});

test("an import keeps newer edits and newer play, unless the user chooses the export's", async ({ tab }) => {
  const count = '{"title": "Count", "mode": "once", "table": ["one", "two", "three"]}';
  await tab.add({ "bird.txt": "Gull", "count.json": count });
  await tab.roll("Roll Count");
  await tab.view("Files");
  const exported = await tab.download("Export everything");
  await tab.add({ "bird.txt": "Tern" });
  await tab.view("Play");
  await tab.roll("Roll Count");
  await tab.view("Files");
  await tab.pick("Import", { "old.json": exported });
  await expect(tab.notice).toContainText(/nothing new.*Kept your own bird.txt.*Kept your own state/);
  await tab.view("Play");
  expect([await tab.roll("Roll Bird"), await tab.roll("Roll Count")]).toEqual(["Tern", "three"]);
  await tab.button("Use the export’s").click();
  await expect(tab.notice).toContainText("Replaced");
  expect([await tab.roll("Roll Bird"), await tab.roll("Roll Count")]).toEqual(["Gull", "two"]);
});

test("writing that is undone with an earlier step can be redone after a roll", async ({ tab, page }) => {
  await tab.add({ "bird.txt": "Gull", "n.md": "Only prose." });
  await tab.button("Edit").click();
  await tab.write("Skua");
  await expect(page.locator(".samples li").first()).toHaveText("Skua");
  await tab.button("Undo").click();
  await tab.view("Play");
  await tab.roll("Roll d6");
  await tab.button("Redo").click();
  expect(await tab.roll("Roll Bird")).toBe("Skua");
});
