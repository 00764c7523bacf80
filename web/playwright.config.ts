import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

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
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync), args: ["--disable-quic"] },
  },
});
