import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { type Served, serve, wherein } from "../tools/launch.ts";

export const MARKUP = "<img src=x onerror=alert(1)>";
export const COWS_A_SIDE = 150;

type Library = Served & { folder: string };

export function importBoxes(folder: string, rows: string[]): void {
  const file = join(mkdtempSync(join(folder, "boxes-")), "boxes.csv");
  writeFileSync(file, `file,label,xmin,ymin,xmax,ymax,width,height\n${rows.map((row) => `${row},600,400\n`).join("")}`);
  wherein(join(folder, "library"), "import", "--format", "csv", file);
}

/** A tree in the middle of each scene, and a cow on the side that the file's name says. */
function pastures(): string[] {
  return Array.from({ length: 2 * COWS_A_SIDE }, (_, index) => {
    const [name, x] = index % 2 ? [`left-${index}.jpg`, 20 + (index % 30)] : [`right-${index}.jpg`, 370 + (index % 30)];
    return [`${name},cow,${x},170,${x + 190},350`, `${name},tree,260,40,340,330`];
  }).flat();
}

async function withLibrary(start: (folder: string) => Promise<Served>, use: (library: Library) => Promise<void>) {
  const folder = mkdtempSync(join(tmpdir(), "wherein-"));
  const server = await start(folder);
  await use({ ...server, folder });
  await server.stop();
  rmSync(folder, { recursive: true });
}

/** `demo` has real photos, seen by the real networks. `boxes` has labels alone, whose layouts are known exactly. */
export const test = base.extend<object, { demo: Library; boxes: Library }>({
  demo: [
    ({ browserName: _ }, use) => withLibrary((folder) => serve(join(folder, "library"), ["demo", "--serve"]), use),
    { scope: "worker", timeout: 900_000 },
  ],
  boxes: [
    ({ browserName: _ }, use) =>
      withLibrary((folder) => {
        importBoxes(folder, [...pastures(), `${MARKUP}.jpg,${MARKUP},9,9,99,99`, `${MARKUP}.jpg,bench,200,9,300,99`]);
        return serve(join(folder, "library"));
      }, use),
    { scope: "worker", timeout: 120_000 },
  ],
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => new URL(request.url()).hostname !== "127.0.0.1" && faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const tiles = (page: Page) => page.getByRole("article");

export async function search(page: Page, text: string): Promise<void> {
  await page.getByRole("combobox", { name: "Search" }).fill(text);
  await page.keyboard.press("Enter");
}

/** Moves the pointer to a point of an element, given in shares of its size. */
export async function pointAt(element: Locator, x: number, y: number): Promise<void> {
  const bounds = await element.boundingBox();
  if (!bounds) throw new Error("The element is not shown");
  await element.page().mouse.move(bounds.x + x * bounds.width, bounds.y + y * bounds.height, { steps: 4 });
}

export async function drawBox(stage: Locator, [x0, y0, x1, y1]: [number, number, number, number]): Promise<void> {
  await pointAt(stage, x0, y0);
  await stage.page().mouse.down();
  await pointAt(stage, x1, y1);
  await stage.page().mouse.up();
}
