import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { COWS_A_SIDE, importBoxes, MARKUP, search, test, tiles } from "./fixtures.ts";

test("the demo offers queries to click, and its hits are outlined and named", async ({ page, demo }) => {
  await page.goto(demo.url);
  await page.getByRole("list", { name: "Queries to try" }).getByRole("link", { name: "animal" }).click();
  const hit = tiles(page).first();
  await expect(hit.locator(".tag").first()).toHaveText("cat");
  await expect(hit).toContainText("451 × 300 · Stefan van der Walt");
  await expect(hit.locator("img")).toHaveJSProperty("naturalWidth", 384);
});

test("completion, chips, the address and Back", async ({ page, boxes }) => {
  await page.goto(boxes.url);
  await expect(tiles(page).first()).toBeVisible();
  await page.keyboard.type("/cow left of tr");
  await expect(page.getByRole("option").first()).toContainText("cow left of tree");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/q=cow\+left\+of\+tree$/);
  await expect(tiles(page).first()).toContainText("left-");

  await page.getByRole("button", { name: "cow left of tree", exact: true }).click();
  await page.getByRole("combobox", { name: "Clause" }).fill("cow right of tree");
  await page.keyboard.press("Enter");
  await expect(tiles(page).first()).toContainText("right-");

  await page.goBack();
  await expect(page.getByRole("combobox", { name: "Search" })).toHaveValue("cow left of tree");
  await expect(tiles(page).first()).toContainText("left-");
});

test("the grid goes on to the last hit, holds few tiles, and keeps its place", async ({ page, boxes }) => {
  await page.goto(`${boxes.url}?q=cow`);
  const last = page.locator(`[data-index="${2 * COWS_A_SIDE - 1}"]`);
  await expect(async () => {
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await expect(last).toBeInViewport({ timeout: 500 });
  }).toPass();
  expect(await tiles(page).count()).toBeLessThan(60);
  await search(page, "bench");
  await expect(tiles(page)).toHaveCount(1);
  await page.goBack();
  await expect(last).toBeInViewport();
});

test("the keyboard walks the grid and the open photo", async ({ page, boxes }) => {
  await page.goto(`${boxes.url}?q=cow`);
  const nameOf = async (index: number) => `${await tiles(page).nth(index).getAttribute("aria-label")}`;
  const [second, third] = [await nameOf(1), await nameOf(2)];
  await tiles(page).first().getByRole("link").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  const heading = page.getByRole("dialog").getByRole("heading", { level: 1 });
  await expect(heading).toHaveText(second);
  await page.keyboard.press("ArrowRight");
  await expect(heading).toHaveText(third);
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL(/q=cow$/);
  await expect(tiles(page).nth(1).getByRole("link")).toBeFocused();
});

test("a hit's path, its original and a shortlist", async ({ page, context, demo }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const downloaded = async (name: string) => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name }).first().click(),
    ]);
    return readFileSync(await download.path());
  };
  await page.goto(`${demo.url}?q=cat`);
  await page.getByRole("button", { name: "Copy path" }).first().click();
  await expect(page.getByText("Path copied")).toBeVisible();
  const path = await page.evaluate(() => navigator.clipboard.readText());
  expect((await downloaded("Download original")).equals(readFileSync(path))).toBe(true);

  await tiles(page).first().getByRole("button", { name: "Shortlist" }).click();
  await page.goto(`${demo.url}shortlist`);
  expect((await downloaded("CSV")).toString()).toContain(path);
  expect((await downloaded("Originals as zip")).includes(readFileSync(path))).toBe(true);
  expect((await downloaded("Data set")).includes('"annotations"')).toBe(true);
});

test("names and keywords stay text", async ({ page, boxes }) => {
  await page.goto(`${boxes.url}?q=bench`);
  await expect(tiles(page)).toContainText(`${MARKUP}.jpg`);
  await tiles(page).getByRole("link").click();
  await expect(page.getByRole("list", { name: "Objects" })).toContainText(MARKUP);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
});

test("an empty result, a wrong query and a lost server say what to do", async ({ page, boxes }) => {
  await page.goto(`${boxes.url}?q=giraffe`);
  await expect(page.getByText("No photo matches")).toBeVisible();
  await search(page, "café, rating:high");
  await expect(page.locator("mark")).toContainText("high");
  await page.route("**/api/search*", (route) => route.abort());
  await search(page, "bench");
  await expect(page.getByRole("alert")).toContainText("wherein serve");
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(tiles(page)).toHaveCount(1);
});

test("what another process adds appears without reloading", async ({ page, boxes }) => {
  await page.goto(`${boxes.url}?q=horse`);
  await expect(page.getByText("No photo matches")).toBeVisible();
  importBoxes(boxes.folder, ["new.jpg,horse,10,10,200,200"]);
  await expect(tiles(page)).toContainText("new.jpg");
});

test("no view is wider than a phone", async ({ page, demo }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of ["", "?q=cup on a table", "example?photo=1", "sketch", "words?word=cat", "rare", "status"]) {
    await page.goto(demo.url + view);
    await expect(page.locator("main > :not(.loading)").first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(360);
  }
});
