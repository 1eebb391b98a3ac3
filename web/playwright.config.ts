import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tools/launch.ts";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions: chromiumOptions, viewport: { width: 1280, height: 800 }, screenshot: "only-on-failure" },
});
