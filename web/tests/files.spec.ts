import { readFileSync } from "node:fs";
import { host } from "./host";
import { expect, fixture, test } from "./tab";

test("picking a folder reports the files that had no table or were skipped", async ({ tab, page }) => {
  await tab.pick("Folder", fixture("marsh"));
  await expect(tab.notice).toContainText("marsh/diary.md holds no table.");
  await expect(tab.notice).toContainText("Passed over 1 file");
  await tab.view("Files");
  await expect(tab.fileNames).toHaveText(["landing.csv", "folk.md"]);
  await page.getByText("1 note with no table").click();
  await expect(tab.link("diary.md")).toBeVisible();
});

test("a folder can be dropped in a browser that has no file handles", async ({ blank: tab, page }) => {
  await page.addInitScript(() => Object.assign(DataTransferItem.prototype, { getAsFileSystemHandle: undefined }));
  await tab.open((await host()).origin);
  await tab.drop(fixture("marsh"));
  await expect(tab.notice).toContainText("Added 3 tables from 3 files.");
});

test("a broken file is named with its line, and the others load", async ({ tab }) => {
  await tab.add({ "broken.json": '{"table": [\n"a",\n"b', "sound.txt": "Gull\n" });
  await expect(tab.notice).toContainText("broken.json, line 3");
  expect(await tab.roll("Roll")).toBe("Gull");
});

test("a file given again replaces itself, and can be removed; both can be undone", async ({ tab, page }) => {
  await tab.add({ "bird.txt": "Gull\n" });
  await tab.add({ "bird.txt": "Tern\n" });
  await expect(tab.notice).toContainText("replacing 1 file");
  expect(await tab.roll("Roll")).toBe("Tern");
  await tab.button("Undo").click();
  expect(await tab.roll("Roll")).toBe("Gull");
  await tab.view("Files");
  await tab.button("Remove bird.txt").click();
  await expect(tab.link("bird.txt")).toBeHidden();
  await page.reload();
  await expect(tab.button("Export everything")).toBeVisible();
  await expect(tab.link("bird.txt")).toBeHidden();
});

test("a file added in its folder and then alone is one file, also when it has been edited", async ({ tab }) => {
  await tab.drop(fixture("marsh"));
  await expect(tab.notice).toContainText("Added 3 tables");
  await tab.add({ "folk.md": readFileSync(fixture("marsh/folk.md"), "utf8").replace("Supper", "Dinner") });
  await expect(tab.notice).toContainText(/Added 2 tables from folk.md, replacing 1 file.*place of marsh\/folk.md/);
  await tab.show("Welcome");
  await expect(tab.page.getByRole("cell", { name: "Dinner" })).toBeVisible();
});

test("files and folders are searched, renamed and removed", async ({ tab, page }) => {
  await tab.pick("Folder", fixture("marsh"));
  await tab.view("Files");
  const rename = async (path: string, name: string) => {
    await tab.button(`Rename ${path}`).click();
    await page.getByLabel("New name").fill(name);
    await tab.button("Rename").click();
  };
  await rename("marsh/", "fen");
  await rename("fen/folk.md", "fen/diary");
  await expect(tab.notice).toContainText("there is a file named fen/diary.md already");
  await rename("fen/folk.md", "people");
  await page.getByLabel("Search the files").fill("quirks");
  await expect(tab.fileNames).toHaveText(["people.md"]);
  await page.getByLabel("Search the files").fill("");
  await tab.button("Remove fen/").click();
  await expect(tab.notice).toContainText("Removed 2 files.");
  await expect(tab.fileNames).toHaveText(["people.md"]);
});

test("an edit sends the workers only the file that changed", async ({ tab, page }) => {
  await tab.pick("Folder", fixture("marsh"));
  await tab.show("Quirks");
  await tab.button("Edit").click();
  await expect(page.getByText("No mistakes found.")).toBeVisible();
  await expect(page.locator(".samples li").first()).toBeVisible();
  const sent = await page.evaluateHandle(() => {
    const [names, post] = [new Set<string>(), Reflect.get(Worker.prototype, "postMessage") as (data: unknown) => void];
    Worker.prototype.postMessage = function (request: { files: [string][] }) {
      for (const [name] of request.files) names.add(name);
      post.call(this, request);
    };
    return names;
  });
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("\nTwenty more letters.", { delay: 60 });
  await tab.view("Play");
  await tab.roll("Roll Quirks");
  expect(await sent.evaluate((names) => [...names])).toEqual(["marsh/folk.md"]);
});

test("workbooks and legacy encodings are kept as bytes, through a reload and an export", async ({ tab, page }) => {
  const given = {
    "catch.ods": readFileSync(fixture("catch.ods")),
    "old.txt": Buffer.from("Café crème\r\n", "latin1"),
    "wide.txt": Buffer.from("\ufeffÆrø\r\n", "utf16le"),
    "marked.txt": Buffer.from("\ufeffMarked\r\n"),
  };
  await tab.add(given);
  await tab.reload();
  expect(await tab.roll("Roll Catch")).toMatch(/^(Perch|Pike)$/);
  await tab.view("Files");
  const exported = await tab.download("Export everything");
  await tab.button("Remove all files").click();
  await expect(tab.notice).toContainText("Removed 4 files");
  await tab.pick("Import", { "export.json": exported });
  for (const [name, bytes] of Object.entries(given)) expect(await tab.download(`Download ${name}`)).toEqual(bytes);
  await tab.link("old.txt").click();
  await expect(tab.editor).toHaveText("Café crème");
  await page.getByLabel("File", { exact: true }).selectOption("wide.txt");
  await expect(tab.editor).toHaveText("Ærø");
  await page.getByLabel("File", { exact: true }).selectOption("catch.ods");
  await expect(page.getByText("This file is not text.")).toBeVisible();
});

const PASTED = {
  Markdown: "| d6 | Tide |\n|---|---|\n| 1-2 | Low |\n| 4-6 | High |",
  spreadsheet: "d6\tTide\n1-2\tLow\n4-6\tHigh",
  CSV: "d6,Tide\n1-2,Low\n4-6,High",
  HTML: "<table><tr><th>d6<th>Tide<tr><td>1-2<td>Low<tr><td>4-6<td>High</table>",
  JSON: '{"dice": "d6", "table": [{"range": "1-2", "label": "Low"}, {"range": "4-6", "label": "High"}]}',
  YAML: "dice: d6\ntable:\n  - {range: 1-2, label: Low}\n  - {range: 4-6, label: High}",
};

for (const [format, text] of Object.entries(PASTED)) {
  test(`pasted ${format} is detected from its content, and its gap is flagged`, async ({ tab, page }) => {
    await tab.paste(text);
    await expect(page.getByRole("row", { name: "High" })).toContainText("60%");
    await expect(tab.findings).toContainText("3");
  });
}
