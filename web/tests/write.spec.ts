import { deck, expect, test } from "./tab";

test("a new file checks clean, and samples follow the cursor", async ({ tab, page }) => {
  await tab.view("Write");
  await tab.button("New file").click();
  await expect(page.getByText("No mistakes found.")).toBeVisible();
  await expect(page.getByRole("region", { name: "Samples of On the forest road" }).getByRole("listitem")).toHaveCount(
    6,
  );
  await tab.editor.getByText("asleep in the sun").click();
  await expect(page.getByRole("heading", { name: "Samples of Doing" })).toBeVisible();
});

test("a mistake is underlined as it is typed, and the edit survives a reload", async ({ tab, page }) => {
  await tab.add({ "sky.json": '{"table": ["grey"]}' });
  await tab.button("Edit").click();
  await tab.write('{"table": ["🐸🐸 {table:colr} sky"]}');
  await expect(page.locator(".cm-lintRange")).toHaveText(["{table:colr}"]);
  await expect(tab.findings).toContainText("did you mean color?");
  await tab.write('{"table": ["{roll:7d1} moons"]}');
  await expect(page.locator(".samples li").first()).toHaveText("7 moons");
  await expect(page.locator(".cm-lintRange")).toHaveCount(0);
  await page.reload();
  await expect(tab.editor).toHaveText('{"table": ["{roll:7d1} moons"]}');
});

test("a finding on a table leads to its line", async ({ tab, page }) => {
  await tab.paste("d6 Tide\n1-3 Low\n4-6 {table:nowhere}\n");
  await tab.button("Line 3").click();
  await expect(tab.editor).toBeFocused();
  await page.keyboard.press("Shift+End");
  await page.keyboard.type("High");
  await expect(page.getByText("No mistakes found.")).toBeVisible();
  await expect(tab.editor).toContainText("4-6 High");
});

test("samples and odds leave the state of play alone", async ({ tab, page }) => {
  await tab.add({ "omens.json": deck(5) });
  const drawn = await tab.roll("Draw");
  await tab.view("Files");
  const before = await tab.download("Export state");
  await tab.view("Write");
  await expect(page.locator(".samples li")).toHaveCount(6);
  await tab.view("Odds");
  await tab.show("Omens");
  await tab.button("Whole results").click();
  await expect(page.getByRole("row", { name: "25%" })).toHaveCount(4);
  await expect(page.getByRole("cell", { name: drawn })).toHaveCount(0);
  await tab.view("Files");
  expect(await tab.download("Export state")).toEqual(before);
});

test("directives, expressions and settings are coloured whole", async ({ tab, page }) => {
  const directives = ["{roll:d6}", "{{=1+2}}", "{{each:n in 1..2:{{=n}}|, }}", "{{$when:1<2}}", "{{$once}}"];
  await tab.add({ "sky.json": JSON.stringify({ table: [directives.join(" and ")] }) });
  await tab.button("Edit").click();
  await expect(page.locator(".cm-directive")).toHaveText(directives);
});

test("a second new file has a table of its own", async ({ tab, page }) => {
  await tab.view("Write");
  for (const title of ["On the forest road", "New table 1", "New table 2"]) {
    await tab.button("New file").click();
    await expect(page.getByRole("heading", { name: `Samples of ${title}` })).toBeVisible();
  }
  await page.getByLabel("File", { exact: true }).selectOption("my tables.md");
  await expect(page.getByText("No mistakes found.")).toBeVisible();
});

test("every starter generator can be copied, and the copy is rolled in its place", async ({ tab, page }) => {
  for (const title of ["Weather", "Tavern", "Character", "Hoard", "Dutch", "Color"]) {
    await tab.view("Play");
    await tab.show(title);
    await tab.button("Copy and edit").click();
    await expect(page.getByRole("heading", { name: `Samples of ${title}` })).toBeVisible();
    await expect(page.getByText("No mistakes found.")).toBeVisible();
  }
  await tab.write("## Color\n\n| d2 | Color |\n|-|-|\n| 1-2 | puce |\n");
  await tab.view("Play");
  expect(await tab.roll("Roll Color")).toBe("puce");
});

test("tables, directives and functions are completed, and the help is beside the editor", async ({ tab, page }) => {
  await tab.add({ "sky.md": "## Sky\n\n- grey\n- é " });
  await tab.button("Edit").click();
  await page.keyboard.press("ControlOrMeta+End");
  for (const [typed, option] of [
    ["{tab", "table"],
    ["seas", "season"],
    ["} {{=numb", "number"],
  ] as const) {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: option }).first().click();
  }
  await expect(tab.editor).toContainText(/- é \{table:season\} \{\{=number\(?$/);
  await page.getByText("Laying out a table").click();
  const examples = await page.locator(".help dt").allInnerTexts();
  await tab.write(examples.join("\n\n"));
  await expect(page.getByRole("heading", { name: "Samples of Guard" })).toBeVisible();
  await expect(page.getByText("No mistakes found.")).toBeVisible();
});
