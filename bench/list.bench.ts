// Does the dashboard's list feel the same in a bank a hundred times the size? Driven in Chromium.
import type { Page } from "@playwright/test";
import { withBrowser } from "./support/browser";
import { fillBank } from "./support/fill";
import { option, percentile, sideBySide } from "./support/measure";
import { withServer } from "./support/server";
import { generateMemory, rareWord, seeded } from "./support/text";

const SIZES = { small: 1_000, large: option("large", 100_000) };
const FRAMES = option("frames", 300);
const ROUNDS = { rounds: option("rounds", 15), warmUp: 1 };
const RARE_WORDS = 20;
const ROWS = "tbody [data-memory]";

async function open(page: Page, bank: string): Promise<void> {
  await page.goto(`/banks/${bank}`);
  await page.waitForSelector(ROWS);
}

async function search(page: Page, word: string): Promise<void> {
  await page.getByRole("searchbox").fill(word);
  await page.waitForSelector(`mark:text-is("${word}")`);
}

/** Scrolls three rows in each frame, and returns how long each frame took. */
async function scroll(page: Page): Promise<number[]> {
  return page.evaluate(async (count) => {
    const scroller = document.querySelector("table")?.parentElement as HTMLElement;
    const frames: number[] = [];
    while (frames.length < count) {
      const started = performance.now();
      scroller.scrollTop += 108;
      await new Promise(requestAnimationFrame);
      frames.push(performance.now() - started);
    }
    return frames;
  }, FRAMES);
}

await withServer(async ({ api, url, settle }) => {
  for (const [bank, size] of Object.entries(SIZES)) {
    const random = seeded(size);
    await fillBank(api, bank, size, (n) => {
      const memory = generateMemory(random, n);
      return n < RARE_WORDS ? { ...memory, value: `${memory.value} ${rareWord(n)}` } : memory;
    });
  }
  await settle();

  await withBrowser(url, async (context) => {
    const [small, large] = [await context.newPage(), await context.newPage()];

    console.log(`Milliseconds at ${SIZES.small} and ${SIZES.large} memories`);
    console.log(
      "open the page",
      await sideBySide({ small: () => open(small, "small"), large: () => open(large, "large") }, ROUNDS),
    );
    console.log(
      "search",
      await sideBySide(
        {
          small: (round) => search(small, rareWord(round)),
          large: (round) => search(large, rareWord(round)),
        },
        ROUNDS,
      ),
    );

    for (const [bank, page] of Object.entries({ small, large })) {
      await page.bringToFront();
      await open(page, bank);
      const frames = await scroll(page);
      const rendered = await page.locator(ROWS).count();
      const lastRow = await page.locator("tbody tr").last().getAttribute("aria-rowindex");
      console.log(`scrolling ${bank}`, {
        p50: percentile(frames, 0.5),
        p95: percentile(frames, 0.95),
        rendered,
        lastRow,
      });
    }
  });
});
