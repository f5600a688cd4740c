// Home should cost about the same however many banks there are. It is timed in a browser, from the request for the
// page until the queue, the chart, what was learned and the banks are all on screen.

import { type Browser, chromium } from "@playwright/test";
import { queryOnce } from "@/lib/testing/databases";
import { chromiumPath } from "@/lib/testing/programs";
import { TEST_ADMIN } from "@/lib/testing/server-process";
import { option, sideBySide, target } from "./support/measure";
import { type BenchServer, withServer } from "./support/server";

const FEW = option("few", 100);
const MANY = option("many", 1_000);
const ROUNDS = option("rounds", 15);

const PARTS_OF_HOME = ["li[aria-current]", "figure", "ul[aria-label=Banks]", "a[href*='run=first']"];
const TEXTS = [
  "The upload limit is 10 MB.",
  "The upload limit is 25 MB.",
  "The tracking page is cached by Cloudflare.",
  "Cloudflare caches the tracking page.",
  "Tests passed.",
  ...["Barcodes have a check digit.", "Labels embed their fonts.", "Pickup codes avoid the letter O."],
  ...["Lockers report over MQTT.", "Audit rows are append-only."],
];

/** The first bank is written through the API, and the rest are copies of its rows. Each has three items in the queue. */
async function addBanks({ api, databaseUrl, settle }: BenchServer, count: number): Promise<void> {
  const bank = "project-0";
  for (const content of TEXTS) await api.remember({ banks: [bank], content, run_id: "first" });
  for (const query of ["upload limit", "zebra"]) await api.recall({ banks: [bank], query });
  while ((await api.getBank({ bank })).pending_jobs > 0)
    await new Promise((resolve) => setTimeout(resolve, 100));

  const copyOf = (id: string): string => `md5(original.${id}::text || n)::uuid`;
  const copy = (table: string, changes: string): Promise<unknown> =>
    queryOnce(
      databaseUrl,
      `insert into ${table} select copied.* from generate_series(1, ${count - 1}) n, ${table} original,
         jsonb_populate_record(original, jsonb_build_object(${changes})) copied order by n`,
    );
  await copy("banks", `'id', ${copyOf("id")}, 'name', 'project-' || n`);
  for (const table of ["memories", "events", "traces", "pairs", "junk_memories"])
    await copy(table, `'bank_id', ${copyOf("bank_id")}`);
  await settle();
}

async function visitor(browser: Browser, { url }: BenchServer): Promise<() => Promise<void>> {
  const page = await browser.newPage({ baseURL: url });
  await page.goto("/sign-in");
  await page.getByLabel("Email").fill(TEST_ADMIN.email);
  await page.getByLabel("Password", { exact: true }).fill(TEST_ADMIN.password);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await page.waitForURL("/");
  return async () => {
    await page.goto("/", { waitUntil: "commit" });
    await page.waitForFunction((parts) => parts.every((part) => document.querySelector(part)), PARTS_OF_HOME);
  };
}

const browser = await chromium.launch({ executablePath: chromiumPath(), args: ["--disable-gpu"] });
try {
  await withServer((small) =>
    withServer(async (large) => {
      await addBanks(small, FEW);
      await addBanks(large, MANY);
      const home = await sideBySide(
        { few: await visitor(browser, small), many: await visitor(browser, large) },
        { rounds: ROUNDS, warmUp: 2 },
      );
      const queue = await sideBySide(
        { few: () => small.api.listQueue(), many: () => large.api.listQueue() },
        { rounds: 4 * ROUNDS, warmUp: 5 },
      );
      console.table({
        [`Home, ${FEW} banks (ms)`]: home.few,
        [`Home, ${MANY} banks (ms)`]: home.many,
        [`GET /queue, ${FEW} banks (ms)`]: queue.few,
        [`GET /queue, ${MANY} banks (ms)`]: queue.many,
      });
      target(`median Home, ${MANY} banks over ${FEW}`, home.many.p50 / home.few.p50, { atMost: 2 });
      target(`median queue, ${MANY} banks over ${FEW}`, queue.many.p50 / queue.few.p50, { atMost: 2 });
    }),
  );
} finally {
  await browser.close();
}
