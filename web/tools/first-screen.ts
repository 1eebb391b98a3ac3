// Times Enter to a painted screen of thumbnails: node tools/first-screen.ts LIBRARY
import { chromium, type Page } from "@playwright/test";
import { chromiumOptions, serve } from "./launch.ts";

const WORDS = 10;
/** Between the last letter and Enter. */
const PAUSE_MS = 200;

/** Runs in the page. Resolves on the frame after every thumbnail in the window has been decoded. */
function timeNextSearch(): Promise<[milliseconds: number, thumbnails: number]> {
  return new Promise((resolve) => {
    const frame = () => new Promise(requestAnimationFrame);
    const onEnter = async (event: KeyboardEvent) => {
      while (!document.querySelector('[aria-label="Understood as"] ~ .summary')) await frame();
      await frame();
      const images = [...document.querySelectorAll<HTMLImageElement>(".tile img")].filter(
        (image) => image.getBoundingClientRect().top < innerHeight,
      );
      await Promise.all(images.map((image) => image.decode()));
      await frame();
      resolve([performance.now() - event.timeStamp, images.length]);
    };
    addEventListener("keydown", onEnter, { once: true, capture: true });
  });
}

async function search(page: Page, url: string, text: string) {
  // A view with no photos, so that none is on the screen already.
  await page.goto(`${url}shortlist`, { waitUntil: "networkidle" });
  await page.getByRole("combobox", { name: "Search" }).fill(text);
  await page.waitForTimeout(PAUSE_MS);
  const timing = await page.evaluateHandle(`({ done: (${timeNextSearch})() })`);
  await page.keyboard.press("Enter");
  return timing.evaluate((pending) => (pending as { done: ReturnType<typeof timeNextSearch> }).done);
}

const library = process.argv[2];
if (!library) throw new Error("Name a library");
const server = await serve(library);
const browser = await chromium.launch(chromiumOptions);
try {
  const { completions } = await (await fetch(`${server.url}api/completions?limit=${WORDS}`)).json();
  const queries = (completions as { word: string }[]).map(({ word }, index) =>
    index % 2 ? word : `${word} on the left`,
  );
  for (const round of ["first time", "library's cache, new browser profile"]) {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    const results = [];
    for (const text of queries) results.push(await search(page, server.url, text));
    const times = results.map(([milliseconds]) => Math.round(milliseconds)).sort((a, b) => a - b);
    const thumbnails = results.reduce((sum, [, count]) => sum + count, 0) / results.length;
    console.log(
      `${round}: median ${times[times.length >> 1]} ms, worst ${times.at(-1)} ms, ${thumbnails} thumbnails a screen`,
    );
    await page.close();
  }
} finally {
  await browser.close();
  await server.stop();
}
