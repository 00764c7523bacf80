import { deck, expect, fixture, test } from "./tab";

test("a newcomer drops a folder, rolls, pastes a table with a gap, reloads and finds it all", async ({ tab, page }) => {
  await tab.drop(fixture("marsh"));
  await expect(tab.notice).toContainText("Added 3 tables from 3 files.");
  await tab.show("Quirks");
  const rolled = await tab.roll("Roll each column");
  expect(rolled).toMatch(/Look: .+\n+Habit: .+\n+Purse: /);
  await tab.resultCards.getByText("How it came about").click();
  await expect(tab.resultCards.getByText(/^quirks, row \d of 4$/)).toHaveCount(3);
  await tab.paste("d6 Tide\n1-2 Low\n4-6 High\n");
  await expect(tab.findings).toContainText("3");
  await tab.reload();
  await expect(page.getByRole("heading", { name: "Tide" })).toBeVisible();
  await expect(tab.findings).toContainText("3");
  await expect(tab.link("Landing")).toBeVisible();
  await expect(tab.results).toHaveText([rolled], { useInnerText: true });
});

test("every starter table rolls with one tap", async ({ tab, page }) => {
  const dice = page.locator(".table-list li").getByRole("button");
  const names = await dice.evaluateAll((buttons) => buttons.map((button) => button.ariaLabel ?? ""));
  expect(names).toEqual(expect.arrayContaining(["Roll Tavern", "Roll Character", "Roll Dutch"]));
  for (const [index, name] of names.entries()) {
    expect(await tab.roll(name)).toMatch(/^[^{}]+$/);
    // The log shows only its newest results, so it must not fill up.
    if (index % 20 === 19) {
      await tab.button("Clear").click();
      await expect(tab.resultCards).toHaveCount(0);
    }
  }
});

test("the keyboard searches and rolls, and the result is announced", async ({ tab, page }) => {
  await page.keyboard.press("/");
  await page.keyboard.type("SEASON");
  await expect(tab.link("Tavern")).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toHaveText(/^Season: (spring|summer|autumn|fall|winter)$/i);
});

test("a modifier changes the chances and the roll, and a number by hand is looked up", async ({ tab, page }) => {
  await tab.drop(fixture("marsh"));
  await tab.show("Welcome");
  const supper = page.getByRole("row", { name: "Supper" });
  await expect(supper).toContainText("27.78%");
  await tab.button("One more").click();
  await expect(supper).toContainText("41.67%");
  await page.getByLabel("Rolled by hand").fill("8");
  expect(await tab.roll("Look up 8")).toBe("Supper");
  await expect(supper).toHaveClass("rolled");
  await page.getByLabel("Modifier").fill("-20");
  expect(await tab.roll("Roll")).toBe("Dogs");
  await tab.show("Landing");
  await page.getByLabel("Rolled by hand").fill("00");
  expect(await tab.roll("Look up 00")).toBe("Sunken stair");
});

test("a weighted table shows the ranges that a number by hand falls in", async ({ tab, page }) => {
  await tab.add({ "sky.txt": "3##Rain\n1##Sun\n" });
  await expect(page.locator("td.range")).toHaveText(["1–3", "4"]);
  await expect(page.locator("th.range")).toHaveText("d4");
  await page.getByLabel("Rolled by hand").fill("2");
  expect(await tab.roll("Look up 2")).toBe("Rain");
});

test("tables with one title are told apart by their heading or their column", async ({ tab, page }) => {
  const table = (column: string) => `| d2 | ${column} |\n|---|---|\n| 1 | a |\n| 2 | b |\n\n`;
  const season = (name: string) => `# ${name}\n\n## Sky\n\n${table("Result")}`;
  await tab.add({
    "isle.md": `${season("Thaw")}${season("Frost")}# Port\n\n${table("Trade")}Then:\n\n${table("Feud")}`,
  });
  const titles = ["Sky (thaw)", "Sky (frost)", "Port (trade)", "Port (feud)"];
  await expect(page.locator(".table-list a")).toContainText(titles);
});

test("dice in the text are rolled when asked", async ({ tab, page }) => {
  await tab.drop(fixture("marsh"));
  await tab.show("Quirks");
  expect(await tab.roll("Roll")).toMatch(/1d1\+\d0 coins/);
  await page.getByLabel("Roll dice in the text").check();
  expect(await tab.roll("Roll")).toMatch(/Purse: \d1 coins/);
});

test("plain dice roll, are explained and copied, and bad ones are refused", async ({ tab, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  expect(await tab.roll("Roll d4")).toMatch(/^[1-4]$/);
  await page.getByLabel("Dice to roll").fill("3d1+2");
  expect(await tab.roll("Roll dice")).toBe("5");
  await tab.resultCards.first().getByText("How it came about").click();
  await expect(tab.resultCards.first()).toContainText("[1, 1, 1]");
  await tab.button("Copy 3d1+2").click();
  await expect(tab.notice).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("5");
  await page.getByLabel("Dice to roll").fill("d0");
  await tab.button("Roll dice").click();
  await expect(tab.notice).toContainText("Could not roll d0");
  await expect(tab.resultCards).toHaveCount(2);
});

test("a record's field is rolled again with those that read it, also after a reload", async ({ tab }) => {
  const fields = { coat: "{int:1:1000000}", mood: "{cyclic:calm|cross}", says: "I am {this.mood}" };
  await tab.add({ "heron.json": JSON.stringify({ fields }) });
  const made = await tab.roll("Make one");
  expect(made).toContain("Says: I am calm");
  await tab.reload();
  await tab.button("Roll Mood again").click();
  await expect(tab.results).toHaveText([made.replaceAll("calm", "cross")], { useInnerText: true });
  await expect(tab.resultCards).toContainText("How it came about");
});

test("a deck shows what is left, and can be reset", async ({ tab, page }) => {
  await tab.add({ "omens.json": deck(3) });
  await expect(page.getByText("3 of 3 left")).toBeVisible();
  await tab.roll("Draw");
  await tab.reload();
  await expect(page.getByText("2 of 3 left")).toBeVisible();
  await tab.button("Reset").click();
  await expect(page.getByText("3 of 3 left")).toBeVisible();
});

test("clearing the log can be undone", async ({ tab }) => {
  const rolled = await tab.roll("Roll Color");
  await tab.button("Clear").click();
  await expect(tab.resultCards).toHaveCount(0);
  await tab.button("Undo").click();
  await expect(tab.results).toHaveText([rolled]);
});

test("a table whose key looks like dice or a target can be rolled", async ({ tab }) => {
  const keys = ["2d6", 'a"b:c@1*2#d', "this", "50% & more+"];
  await tab.add({
    "odd.json": JSON.stringify(keys.map((key, at) => ({ key, title: `T${at}`, table: [`row ${at}`] }))),
  });
  for (const at of keys.keys()) {
    await tab.show(`T${at}`);
    expect(await tab.roll("Roll")).toBe(`row ${at}`);
  }
});

test("text from tables is never HTML", async ({ tab, page }) => {
  const markup = '<img src="x" id="planted"><b id="planted">bold</b>';
  await tab.add({ "<i id=planted>.json": JSON.stringify({ title: markup, description: markup, table: [markup] }) });
  expect(await tab.roll("Roll")).toBe(markup);
  await tab.resultCards.getByText("How it came about").click();
  await expect(tab.resultCards.locator(".steps")).toContainText(markup);
  await expect(page.locator("#planted")).toHaveCount(0);
  await tab.link("Chart").click();
  await expect(page.getByRole("row", { name: "100%" })).toContainText(markup);
  await expect(page.locator("#planted")).toHaveCount(0);
  await tab.view("Write");
  await expect(page.locator(".samples li").first()).toHaveText(markup);
  await expect(page.locator("#planted")).toHaveCount(0);
});

test("thousands of tables and a table of 100,000 rows are rendered a part at a time", async ({ tab, page }) => {
  const many = Array.from({ length: 5000 }, (_, at) => ({ key: `t${at}`, title: `Pool ${at}`, table: [`frog ${at}`] }));
  const long = Array.from({ length: 100_000 }, (_, at) => `reed ${at + 1}`);
  await tab.add({ "many.json": JSON.stringify(many), "long.json": JSON.stringify({ title: "Reeds", table: long }) });
  await tab.show("Reeds");
  await tab.button("Last").click();
  await expect(page.getByRole("cell", { name: "reed 100000" })).toBeVisible();
  expect(await tab.roll("Roll")).toMatch(/^reed \d+$/);
  expect(await page.locator("*").count()).toBeLessThan(3000);
  await page.getByRole("searchbox").fill("pool 4999");
  expect(await tab.roll("Roll Pool 4999")).toBe("frog 4999");
});

test("directives in a row are drawn as blanks", async ({ tab, page }) => {
  const rows = [
    String.raw`{cap:{table:this:old_coin}} \{sic\}`,
    String.raw`{{ oneof :a|b\|c}} for {roll:2d6}`,
    "{if luck > 2:{hero.name}} {b:bold}",
  ];
  await tab.add({ "finds.json": JSON.stringify({ title: "Finds", tables: { default: rows, old_coin: ["groat"] } }) });
  await tab.show("Finds");
  const cells = page.getByRole("group", { name: "Rows" }).locator("td:nth-child(2)");
  await expect(cells).toHaveText(["old coin {sic}", "a / b|c for 2d6", "if luck > 2: hero.name {b:bold}"]);
  await expect(cells.locator(".blank")).toHaveText([
    "old coin",
    "a / b|c",
    "2d6",
    "if luck > 2: hero.name",
    "hero.name",
  ]);
});

test("expressions are drawn as blanks, and a row's settings as notes", async ({ tab, page }) => {
  const rows = [
    "{{=number(2d6*100)}} gp {{$when:level>2}}",
    { label: "{{each:n in 1..2:{{=n}}|, }}", $weight: "level" },
    "Welcome. {{$once}}",
  ];
  await tab.add({ "finds.json": JSON.stringify({ title: "Finds", mode: "best", table: rows }) });
  await tab.show("Finds");
  const cells = page.getByRole("group", { name: "Rows" }).locator("td:nth-child(2)");
  await expect(cells.locator(".blank")).toHaveText(["number(2d6*100)", "each: n in 1..2:n / ,", "n"]);
  await expect(cells.locator("small")).toHaveText(["Only if level>2", "Weight times level", "Only once"]);
  await expect(page.getByText("These chances leave out")).toBeVisible();
  await expect(page.getByText("The row that fits best")).toBeVisible();
});

test("dealt cards are marked, and a reshuffle is announced", async ({ tab, page }) => {
  await tab.add({ "omens.json": deck(2) });
  const drawn = await tab.roll("Draw");
  await expect(page.locator("tr.dealt")).toContainText([drawn]);
  await tab.roll("Draw");
  await expect(page.getByText("The next draw reshuffles.")).toBeVisible();
  await expect(tab.resultCards.locator(".caution")).toHaveCount(0);
  await tab.roll("Draw");
  await expect(tab.resultCards.first()).toContainText("Omens ran out, and was reshuffled.");
  await expect(page.locator("tr.dealt")).toHaveCount(1);
});

test("no starter table's sheet shows code", async ({ tab, page }) => {
  for (const title of await page.locator(".table-list > div").first().getByRole("link").allInnerTexts()) {
    await tab.show(title);
    await expect(page.locator(".sheet").locator(".example, .rows").first()).toBeVisible();
    expect(await page.locator(".sheet").innerText(), title).not.toMatch(/[{}[\]=@`<>]|\w\(|this\./);
  }
});
