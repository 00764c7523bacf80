// Pasting through the browser's own clipboard, from a page that is copied as a user would copy it.

import { expect, type Tab, test } from "./tab";

async function copyFrom({ page }: Tab, html: string) {
  const source = await page.context().newPage();
  await source.setContent(html);
  await source.keyboard.press("ControlOrMeta+a");
  await source.keyboard.press("ControlOrMeta+c");
  await source.close();
  await page.bringToFront();
}

const SOURCES = {
  paragraphs: "<table><tr><th><p>d3<th><p>Tide<tr><td><p>1-2<td><p>Low<tr><td><p>3<td><p>High</table>",
  breaks: "<table><tr><th>d3<br><th>Tide<tr><td>1-2<br><td>Low<br><tr><td>3<br><td>High<br>water</table>",
  "numbered list": "<p>d3 Tide</p><ol><li>Low<li>Slack<li>High</ol>",
  "list of ranges": "<ul><li>1-2: Low<li>3: High</ul>",
  "stacked cells": "<table><tr><td>d3<td>Tide<tr><td>1-2<br>3<td>Low<br>High</table>",
  "merged cells": "<table><tr><th colspan=2>Tides<tr><th>d3<th>Tide<tr><td>1-2<td>Low<tr><td>3<td>High</table>",
  "plain lines": "<p>d3 Tide<br>1-2 Low<br>3 High</p>",
};

for (const [kind, html] of Object.entries(SOURCES)) {
  test(`a table copied as ${kind} keeps its ranges`, async ({ tab, page }) => {
    await copyFrom(tab, html);
    await page.keyboard.press("ControlOrMeta+v");
    await expect(page.getByLabel("From a book")).toHaveValue(/High/);
    await page.getByLabel("Name", { exact: true }).fill("Tides");
    await tab.button("Add table").click();
    await expect(page.getByRole("row", { name: "High" })).toContainText("33.33%");
    await page.getByLabel("Rolled by hand").fill("3");
    expect(await tab.roll("Look up 3")).toMatch(/^High/);
  });
}

test("a web table is pasted into the dialog and into the editor as Markdown", async ({ tab, page }) => {
  await copyFrom(tab, `<p>By the sea.</p>${SOURCES.paragraphs}<ul><li>Gull</ul>`);
  await tab.button("Paste").click();
  await page.getByLabel("From a book").press("ControlOrMeta+v");
  await expect(page.getByLabel("From a book")).toHaveValue(/\| 1-2 +\| Low/);
  await tab.button("Cancel").click();
  await tab.add({ "notes.md": "# Notes\n" });
  await tab.view("Write");
  await tab.editor.press("ControlOrMeta+End");
  await tab.editor.press("ControlOrMeta+v");
  await expect(tab.editor).toContainText(/By the sea.*\| 1-2 +\| Low.*- Gull/);
});

for (const [html, rows] of Object.entries({
  "<h3>Rumours</h3><ol><li>Wolf<li>Bear<li>Elk</ol>": ["Wolf", "Bear", "Elk"],
  "<ol><li>2 wolves<li>3 bears<li>4 elks</ol>": ["2 wolves", "3 bears", "4 elks"],
  "<ul><li><p>2*3*4 <b>gp</b></p><li>&lt;none&gt; [sic]</ul>": ["2*3*4 gp", "<none> [sic]"],
})) {
  test(`the rows of ${html} are its items`, async ({ tab, page }) => {
    await copyFrom(tab, html);
    await page.keyboard.press("ControlOrMeta+v");
    await expect(page.getByLabel("From a book")).toHaveValue(/^#/);
    await tab.button("Add table").click();
    await expect(page.locator(".sheet td:nth-child(2)")).toHaveText(rows);
  });
}
