// Is the dashboard live, quiet when idle, and quick beside a scan or with many banks? Driven in Chromium.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "@playwright/test";
import { HEARTBEAT_MS, READ_PATH } from "@/lib/contract/updates";
import { withBrowser } from "./support/browser";
import { copyIntoBank, fillBank } from "./support/fill";
import { milliseconds, option, percentile, target } from "./support/measure";
import { type BenchServer, withServer } from "./support/server";
import { generateMemory, rareWord, seeded } from "./support/text";

const MEMORIES = option("memories", 100_000);
const BANKS = option("banks", 1_000);
const ROUNDS = option("rounds", 11);
const IDLE_MS = 1_000 * option("idle", (1.2 * HEARTBEAT_MS) / 1_000);
const MEMORIES_PER_BANK = 5;
const WRITERS = 4;
/** Longer than the dashboard puts off any reload. */
const CALM_MS = 3_000;

const random = seeded(1);

/** The first round warms up, and is left out. */
async function sample(measure: (round: number) => Promise<number>): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) samples.push(await measure(round));
  return samples.slice(1);
}

function median(label: string, samples: number[]): number {
  const [middle, slowest] = [percentile(samples, 0.5), Math.max(...samples)];
  console.log(`${label}: median ${middle.toFixed(0)} ms, slowest ${slowest.toFixed(0)} ms`);
  return middle;
}

async function jobsDone({ api }: BenchServer): Promise<void> {
  for (;;) {
    const { counts } = await api.listJobs({ limit: 1 });
    if (counts.queued + counts.running === 0) return;
    await sleep(200);
  }
}

async function liveAndIdle(server: BenchServer, page: Page): Promise<void> {
  await fillBank(server.api, "live", 200, (n) => generateMemory(random, n));
  const { id } = await server.api.getBank({ bank: "live" });
  await page.goto(`/banks/${id}`, { waitUntil: "networkidle" });
  const delays = await sample(async (round) => {
    // So that writes fall at any point between the server's looks for changes.
    await sleep(200 * random());
    const value = `The next release is called ${rareWord(round)}.`;
    return milliseconds(async () => {
      await server.api.writeMemories({ bank: id, memories: [{ value }] });
      await page.waitForFunction(
        (text) => document.querySelector("tbody")?.textContent?.includes(text),
        value,
      );
    });
  });
  median("an agent's write shows in the list", delays);
  target("slowest write to show, ms", Math.max(...delays), { atMost: 1_000 });

  await jobsDone(server);
  await sleep(CALM_MS);
  const requests: string[] = [];
  const count = (request: Request): number => requests.push(request.url());
  page.on("request", count);
  await sleep(IDLE_MS);
  page.off("request", count);
  for (const url of requests) console.log(`  ${url}`);
  target(`requests of a tab that is idle for ${IDLE_MS / 1_000} s`, requests.length, { atMost: 0 });
}

/** From the request until the page has its data and has drawn it. */
async function openHome(page: Page): Promise<number> {
  await page.goto("about:blank");
  return milliseconds(async () => {
    await page.goto("/", { waitUntil: "commit" });
    await page.waitForFunction(
      () => document.querySelector("main h1") && !document.querySelector("[aria-busy=true]"),
    );
  });
}

async function homeByBanks(server: BenchServer, page: Page): Promise<void> {
  let made = (await server.api.listBanks({})).banks.length;
  async function homeWith(banks: number): Promise<number> {
    await page.goto("about:blank");
    const writer = async (): Promise<void> => {
      while (made < banks)
        await fillBank(server.api, `bank-${made++}`, MEMORIES_PER_BANK, (n) => generateMemory(random, n));
    };
    await Promise.all(Array.from({ length: WRITERS }, writer));
    await jobsDone(server);
    await server.settle();
    return median(`Home with ${banks} banks`, await sample(() => openHome(page)));
  }
  const few = await homeWith(Math.round(BANKS / 10));
  target("Home with ten times the banks, as a ratio", (await homeWith(BANKS)) / few, { atMost: 2 });
}

/** Has the tab scan the bank over and over, until the function that it gives is called. */
async function keepScanning(page: Page, bank: string): Promise<() => Promise<void>> {
  const scans = await page.evaluateHandle(
    ({ path, body }) => {
      const stop = new AbortController();
      const request = {
        method: "POST",
        headers: { "content-type": "application/json" },
        body,
        signal: stop.signal,
      };
      const failure = (async () => {
        for (;;) {
          const reply = await (await fetch(path, request)).json();
          if (!reply.ok) return reply.error;
        }
      })().catch((error) => (stop.signal.aborted ? null : String(error)));
      return { stop, failure };
    },
    { path: `${READ_PATH}/findDuplicates`, body: JSON.stringify({ bank }) },
  );
  return async () => {
    const failure = await scans.evaluate(({ stop, failure }) => {
      stop.abort();
      return failure;
    });
    if (failure) throw new Error(`The scan failed: ${failure}`);
  };
}

async function saveBesideScan(server: BenchServer, page: Page): Promise<void> {
  const { id, bank_id } = await server.api.putMemory({ bank: "large", key: "edited", value: "At first." });
  await copyIntoBank(server.databaseUrl, id, MEMORIES - 1, (n) => generateMemory(random, n));
  await server.settle();
  await page.goto(`/banks/${bank_id}?memory=${id}`, { waitUntil: "networkidle" });

  let edits = 0;
  async function save(): Promise<number> {
    await page.getByRole("textbox", { name: "Value", exact: true }).fill(`Edit number ${++edits}.`);
    const answered = page.waitForResponse((response) => "next-action" in response.request().headers());
    const elapsed = await milliseconds(async () => {
      await page.keyboard.press("ControlOrMeta+s");
      await answered;
    });
    await sleep(300);
    return elapsed;
  }
  const usual = median("a save", await sample(save));
  const stopScanning = await keepScanning(page, bank_id);
  const beside = median(`a save during a scan of ${MEMORIES} memories`, await sample(save));
  await stopScanning();
  const { value } = await server.api.getMemory({ bank: bank_id, id });
  if (value !== `Edit number ${edits}.`) throw new Error("The last edit was not saved.");
  target("a save during a scan, as a ratio", beside / usual, { atMost: 2 });
}

await withServer((server) =>
  withBrowser(server.url, async (context) => {
    const page = await context.newPage();
    await liveAndIdle(server, page);
    await homeByBanks(server, page);
    await saveBesideScan(server, page);
  }),
);
