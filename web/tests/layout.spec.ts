import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { drawBox, pointAt, test, tiles } from "./fixtures.ts";

test("by example: pick a photo, click an object, draw a box, change a name and an attribute", async ({
  page,
  boxes,
}) => {
  await page.goto(`${boxes.url}example?q=cow left of tree`);
  await tiles(page).first().getByRole("link").click();
  const stage = page.getByRole("figure", { name: "The example" });
  await stage.locator('path.lit[data-word="cow"]').click();
  await drawBox(stage, [0.43, 0.08, 0.57, 0.84]);
  const names = page.getByRole("combobox", { name: "Name" });
  await expect(names.nth(1)).toHaveValue("tree");
  const query = page.locator(".understood");
  await expect(query).toContainText(/cow left of .*tree|tree right of .*cow/);
  await expect(tiles(page).first()).toContainText("left-");

  await names.first().fill("bench");
  await page.keyboard.press("Enter");
  await expect(query).toContainText("bench");
  await page.getByRole("button", { name: "Add an attribute" }).first().click();
  await page.getByRole("combobox", { name: "Attribute" }).fill("red");
  await page.keyboard.press("Enter");
  await expect(query).toContainText(/red .*bench/);
  await page.getByRole("radio", { name: "Absolute" }).check();
  await expect(query).not.toContainText(/left of|right of/);

  await page.reload();
  await expect(names.first()).toHaveValue("bench");
  await expect(page.getByRole("radio", { name: "Absolute" })).toBeChecked();
});

for (const way of ["choose", "paste", "drop"]) {
  test(`by example: ${way} a file`, async ({ page, demo }) => {
    const file = join(demo.folder, "library/demo-photos/cat.png");
    await page.goto(`${demo.url}example`);
    await expect(tiles(page).first()).toBeVisible();
    if (way === "choose") {
      await page.locator("input[type=file]").setInputFiles(file);
    } else {
      await page.evaluate(
        ([way, base64]) => {
          const data = new DataTransfer();
          data.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], "cat.png"));
          dispatchEvent(
            way === "drop"
              ? new DragEvent(way, { dataTransfer: data })
              : new ClipboardEvent(way, { clipboardData: data }),
          );
        },
        [way, readFileSync(file, "base64")] as const,
      );
    }
    await expect(page.getByRole("figure").locator('path.lit[data-word="cat"]').first()).toBeVisible();
    await expect(tiles(page).first()).toContainText("cat.png");
  });
}

test("by sketch: results follow a box while it is dragged, and Back undoes the drag", async ({ page, boxes }) => {
  await page.goto(`${boxes.url}sketch`);
  const canvas = page.getByRole("figure", { name: "Canvas" });
  await drawBox(canvas, [0.05, 0.42, 0.37, 0.88]);
  await expect(page.getByRole("combobox", { name: "Name" })).toBeFocused();
  await page.keyboard.type("cow");
  await page.keyboard.press("Enter");
  await expect(tiles(page).first()).toContainText("left-");

  await pointAt(canvas, 0.2, 0.7);
  await page.mouse.down();
  await pointAt(canvas, 0.79, 0.7);
  await expect(tiles(page).first()).toContainText("right-");
  await page.mouse.up();
  await page.goBack();
  await expect(tiles(page).first()).toContainText("left-");
});

test("by sketch: from the keyboard alone", async ({ page, boxes }) => {
  await page.goto(`${boxes.url}sketch`);
  await page.getByRole("button", { name: "Add cow" }).press("Enter");
  await expect(tiles(page).first()).toContainText("left-");
  await page.getByRole("button", { name: "Box cow" }).focus();
  for (let step = 0; step < 18; step++) await page.keyboard.press("ArrowRight");
  await expect(tiles(page).first()).toContainText("right-");
  await page.keyboard.press("Delete");
  await expect(page.getByText("Draw a box and name it")).toBeVisible();
});
