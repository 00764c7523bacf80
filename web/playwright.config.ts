import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = (name: string) => folders.map((folder) => join(folder, name)).find(existsSync);

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // Tests wait for what they expect, so these only bound a failure on a busy machine.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1366, height: 800 },
    actionTimeout: 45_000,
  },
  projects: [
    {
      name: "chromium",
      use: { launchOptions: { executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--disable-quic"] } },
    },
    {
      name: "firefox",
      // This channel drives an ordinary Firefox, over WebDriver BiDi. Playwright is pinned, because
      // version 1.65 sends a command that Firefox 157 does not have.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.FIREFOX ?? onPath("firefox") },
      },
      // Playwright's support for that protocol is experimental, and it can miss an event.
      retries: 1,
      // The other files drop folders, fill the storage or emulate screens, through Chromium's own protocol.
      testMatch: /(choices|finding|import-export|markdown|pasting|records|saved-page|tabs|undo|write)\.spec/,
    },
  ],
});
