import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, fixture, Tab, test } from "./tab";

const HOSTILE = "</script><script>alert(1)</script><!--";

test("a saved page opens on its generator, has only what that needs, and leaves stored tables alone", async ({
  tab,
  context,
}, info) => {
  const haul = { title: `Haul ${HOSTILE}`, table: [`{{ask:nets:1}}{{=nets}} {cyclic:a|b} ${HOSTILE} {table:find}`] };
  await tab.add({ "haul.json": JSON.stringify(haul), "toll.md": readFileSync(fixture("toll.md")), "plot.txt": "Duke" });
  await tab.show(haul.title);
  await tab.page.getByLabel("nets").fill("3");
  await tab.button("Save as a page").click();
  await expect(tab.page.getByRole("list", { name: "Files in the page" })).toHaveText("haul.jsontoll.md");
  const [path, html] = [info.outputPath("haul.html"), await tab.download("Save the page")];
  writeFileSync(path, html);
  expect(html.length).toBeLessThan(4_000_000);
  await tab.view("Files");
  const before = await tab.download("Export everything");

  const player = new Tab(await context.newPage());
  await player.page.goto(pathToFileURL(path).href);
  await expect(player.page).toHaveTitle(haul.title);
  await expect(player.page.getByLabel("nets")).toHaveValue("3");
  expect(await player.roll("Roll")).toMatch(/^3 a <\/script>.*groat/s);
  await player.page.reload();
  await expect(player.results).toHaveCount(1);
  expect(await player.roll("Roll")).toMatch(/^3 b /);
  await expect(player.page.getByRole("navigation")).toHaveCount(0);

  await tab.page.reload();
  expect(await tab.download("Export everything")).toEqual(before);
  await tab.button("Remove all files").click();
  await tab.add({ "haul.html": html });
  await expect(tab.fileNames).toHaveText(["haul.json", "toll.md"]);
});

test("an Inspiration Pad generator has its prompts and header, and takes along the files that it uses", async ({
  tab,
  page,
}) => {
  const inn = "Use: common\\Fish.ipt\nHeader: By the river\nPrompt: Guests {} 2\nTable: Main\n{prompt1} eat [@Fish]\n";
  await tab.add({ "inn.ipt": inn, "fish.ipt": "Table: Fish\neel\n", "plot.ipt": "Table: Plot\nDuke\n" });
  await tab.show("Inn");
  await expect(page.getByText("By the river")).toBeVisible();
  await page.getByLabel("Guests").fill("5");
  expect(await tab.roll("Roll")).toBe("5 eat eel");
  await tab.button("Save as a page").click();
  await expect(page.getByRole("list", { name: "Files in the page" })).toHaveText("fish.iptinn.ipt");
});
