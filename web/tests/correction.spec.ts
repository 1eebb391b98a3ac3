import { expect, type Page } from "@playwright/test";
import { drawBox, pointAt, test, tiles } from "./fixtures.ts";

async function openCat(page: Page, url: string) {
  await page.goto(`${url}?q=cat`);
  await tiles(page).first().getByRole("link").click();
  return page.getByRole("list", { name: "Objects" });
}

test("a keyword lights its region, and the reverse, and has evidence", async ({ page, demo }) => {
  await openCat(page, demo.url);
  const keyword = page.getByRole("list", { name: "Keywords" }).getByRole("listitem").filter({ hasText: "cat" });
  const lit = page.locator('path.lit[data-word="cat"]');
  await keyword.hover();
  await expect(lit.first()).toBeVisible();
  await page.getByRole("heading", { name: "Keywords" }).hover();
  await expect(lit).toHaveCount(0);
  await pointAt(page.getByRole("figure"), 0.5, 0.5);
  await expect(keyword).toHaveClass(/lit/);
  await keyword.click();
  await expect(page.locator(".evidence")).toContainText("detector");
});

test("a label is rejected in one click, and that is undone", async ({ page, demo }) => {
  await openCat(page, demo.url);
  const corrections = page.getByRole("list", { name: "Your corrections" });
  // The keyword may then settle on another part of the photo, so it is this outline that must go.
  const shape = await page.locator('path[data-word="cat"]').first().getAttribute("d");
  const outline = page.locator(`path[data-word="cat"][d="${shape}"]`);
  await page.getByRole("button", { name: "Reject cat" }).first().click();
  await expect(corrections).toContainText("Rejected “cat”");
  await expect(outline).toHaveCount(0);
  await page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await expect(corrections).toBeHidden();
  await expect(outline).toHaveCount(1);
});

test("a renamed object and a drawn one are found by search, until they are undone", async ({ page, demo }) => {
  const objects = await openCat(page, demo.url);
  await page.getByRole("button", { name: "Rename cat" }).first().click();
  await page.getByRole("combobox", { name: "Right word" }).fill("lynx");
  await page.keyboard.press("Enter");
  await expect(objects.getByRole("listitem", { name: "lynx" })).toContainText("yours");
  await drawBox(page.getByRole("figure"), [0.5, 0.7, 0.7, 0.9]);
  await page.getByRole("combobox", { name: "Word for the box" }).fill("nose");
  await page.keyboard.press("Enter");
  await expect(objects).toContainText("nose");

  await page.goto(`${demo.url}?q=lynx, nose`);
  await expect(tiles(page).first().locator(".tag")).toHaveText(["lynx", "nose"]);
  await tiles(page).first().getByRole("link").click();
  const undo = page.getByRole("list", { name: "Your corrections" }).getByRole("button", { name: "Undo" });
  await undo.last().click();
  await expect(undo).toHaveCount(1);
  await undo.click();
  await expect(objects).toContainText("cat");
  await expect(objects).not.toContainText("lynx");
});

test("an object is added from the keyboard", async ({ page, boxes }) => {
  await page.goto(`${boxes.url}?q=bench`);
  await tiles(page).getByRole("link").press("Enter");
  await page.getByRole("button", { name: "Add an object" }).press("Enter");
  await page.getByRole("button", { name: "Box", exact: true }).press("ArrowRight");
  await page.getByRole("combobox", { name: "Word for the box" }).fill("lamp");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Objects" })).toContainText("lamp");
  const { hits } = await (await page.request.get(`${boxes.url}api/search?q=lamp`)).json();
  expect(hits[0].matches[0].box[0]).toBeCloseTo(218, 0);
});

test("a word's crops are reviewed from the keyboard", async ({ page, boxes }) => {
  await page.goto(`${boxes.url}words?word=tree`);
  const crops = page.getByRole("list", { name: "Crops" }).getByRole("listitem");
  await expect(crops.first()).toBeVisible();
  await page.keyboard.type("ynrbush");
  await page.keyboard.press("Enter");
  await expect(crops.nth(0)).toContainText("Confirmed");
  await expect(crops.nth(1)).toContainText("Rejected");
  await expect(crops.nth(2)).toContainText("Now bush");
  const count = async (word: string) =>
    (await (await page.request.get(`${boxes.url}api/review?word=${word}`)).json()).total;
  await expect.poll(() => count("bush")).toBe(1);
  expect(await count("tree")).toBe(298);
  await page.keyboard.type("uuu");
  await expect.poll(() => count("tree")).toBe(300);
});

test("a word's kind and synonym are kept", async ({ page, boxes }) => {
  await page.goto(`${boxes.url}words?word=bench`);
  await page.getByLabel("Kind").selectOption("stuff");
  await expect(page.getByText("Saved")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Kind")).toHaveValue("stuff");
  await page.getByRole("combobox", { name: "Synonym of" }).fill("perch");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Saved")).toBeVisible();
  await page.goto(`${boxes.url}?q=perch`);
  await expect(tiles(page)).toHaveCount(1);
});
