// The page object and fixtures for the tests. Every test also fails on a network request, a script error or a
// violation of the Content Security Policy.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";

export const PAGE = join(import.meta.dirname, "../../target/dist/tablecast.html");
export const fixture = (name: string) => join(import.meta.dirname, "fixtures", name);

export const deck = (cards: number) =>
  JSON.stringify({ title: "Omens", mode: "deck", table: Array.from({ length: cards }, (_, at) => `omen ${at + 1}`) });

export class Tab {
  constructor(readonly page: Page) {}

  get resultCards() {
    return this.page.getByRole("list", { name: "Results" }).getByRole("article");
  }

  get results() {
    return this.resultCards.locator(".result");
  }

  get notice() {
    return this.page.getByRole("complementary", { name: "Notice" });
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  get editor() {
    return this.page.getByRole("textbox", { name: /^Text of/ });
  }

  get findings() {
    return this.page.getByRole("list", { name: "Findings" });
  }

  get fileNames() {
    return this.page.getByRole("region", { name: "Files", exact: true }).getByRole("link");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  link(name: string) {
    return this.page.getByRole("link", { name, exact: true });
  }

  async open(url = pathToFileURL(PAGE).href) {
    await this.page.goto(url);
    await this.loaded();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  private loaded() {
    return expect(this.page.locator(".table-list li").first()).toBeAttached();
  }

  async view(name: string) {
    const link = this.page.getByRole("navigation").getByRole("link", { name });
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "page");
  }

  async show(title: string) {
    await this.link(title).click();
    await expect(this.page.getByRole("heading", { level: 2, name: title })).toBeVisible();
  }

  /** Presses a button, and returns the text of the result that it adds to the log. */
  async roll(button: string) {
    const before = await this.resultCards.count();
    await this.button(button).click();
    await expect(this.resultCards).toHaveCount(before + 1);
    return this.results.first().innerText();
  }

  async pick(button: string, files: Record<string, string | Buffer> | string) {
    if (await this.notice.isVisible()) await this.button("Dismiss").dispatchEvent("click");
    const file = ([name, content]: [string, string | Buffer]) => ({ name, mimeType: "", buffer: Buffer.from(content) });
    const chosen = typeof files === "string" ? files : Object.entries(files).map(file);
    if (test.info().project.name === "firefox") {
      // Playwright sometimes misses Firefox's file picker, so there the files go straight to the button's input.
      await this.button(button).locator("+ input").setInputFiles(chosen);
    } else {
      const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(button).click()]);
      await chooser.setFiles(chosen);
    }
    await expect(this.notice).toBeVisible();
  }

  add(files: Record<string, string | Buffer>) {
    return this.pick("Files", files);
  }

  /** Drops files as if from the desktop. A script in the page cannot do that, so this uses the DevTools protocol. */
  async drop(...files: string[]) {
    const browser = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", {
        type,
        x: 200,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  /** Replaces the editor's text. */
  async write(text: string) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async paste(text: string) {
    await this.button("Paste").click();
    await this.page.getByLabel("From a book").fill(text);
    await this.button("Add table").click();
  }

  async download(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return readFileSync(await download.path());
  }
}

export const test = base.extend<{ blank: Tab; tab: Tab; second: Tab }>({
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await use(context);
    expect(faults).toEqual([]);
  },
  blank: ({ page }, use) => use(new Tab(page)),
  tab: async ({ blank }, use) => use(await blank.open()),
  second: async ({ context }, use) => use(await new Tab(await context.newPage()).open()),
});

export { expect };
