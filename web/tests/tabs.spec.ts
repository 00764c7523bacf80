import { deck, expect, type Tab, test } from "./tab";

/** Stops a tab from learning of other tabs' changes, which simulates two tabs acting at the same moment. */
async function isolate(tab: Tab) {
  await tab.page.addInitScript(() => {
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set: () => undefined });
    addEventListener("focus", (event) => event.target === window && event.stopImmediatePropagation());
  });
  await tab.reload();
}

test("two tabs drawing at once never deal a card twice, and each sees all the results", async ({ tab, second }) => {
  await tab.add({ "omens.json": deck(30) });
  const drawMany = (one: Tab) =>
    one.button("Roll Omens").evaluate((button: HTMLElement) => {
      for (let drawn = 0; drawn < 15; drawn++) button.click();
    });
  await expect(second.button("Roll Omens")).toBeVisible();
  await Promise.all([drawMany(tab), drawMany(second)]);
  for (const one of [tab, second]) {
    await expect(one.resultCards).toHaveCount(30);
    expect(new Set(await one.results.allInnerTexts()).size).toBe(30);
  }
});

test("a tab that missed the other's draw still continues from the new state", async ({ tab, second }) => {
  await tab.add({ "count.json": '{"title": "Count", "mode": "once", "table": ["one", "two"]}' });
  await isolate(second);
  await expect(second.button("Roll Count")).toBeVisible();
  await tab.roll("Roll Count");
  await second.button("Roll Count").click();
  await expect(second.results).toHaveText(["two", "one"]);
});

test("an edit shows in the other tab's editor", async ({ tab, second }) => {
  await tab.add({ "bird.txt": "Gull" });
  await Promise.all([tab.view("Write"), second.view("Write")]);
  await tab.write("Tern");
  await expect(second.editor).toHaveText("Tern");
});

test("edits to one file in two tabs are both kept", async ({ tab, second }) => {
  await tab.add({ "bird.txt": "Gull" });
  await isolate(second);
  await Promise.all([tab.view("Write"), second.view("Write")]);
  await tab.write("Tern");
  await expect(tab.page.locator(".samples li").first()).toHaveText("Tern");
  await second.write("Skua");
  await expect(second.notice).toContainText("Both are kept: yours is now bird 2.txt.");
  await expect(second.editor).toHaveText("Skua");
  await tab.view("Files");
  expect(String(await tab.download("Download bird.txt"))).toBe("Tern");
  expect(String(await tab.download("Download bird 2.txt"))).toBe("Skua");
});
