// Does the search for conflicts grow in step with the bank? Option: --large=100000.
import { openCairn } from "@/lib/core/assemble/open";
import { readSettings } from "@/lib/core/kernel/settings/settings";
import { freshAccount } from "@/lib/testing";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { createTestStorage } from "@/lib/testing/storage";
import { milliseconds, option, target } from "./support/measure";
import { withPostgres } from "./support/server";
import { pick, type Random, rareWord, seeded, sentence } from "./support/text";

const LARGE = option("large", 100_000);
const SIZES = { warm: Math.round(LARGE / 100), small: Math.round(LARGE / 10), large: LARGE };
const PLANTED = 50;
const BATCH = 1000;
const VERBS = ["uses", "needs", "is stored in", "runs on", "now supports", "is owned by", "was moved to"];

/** The first and the last memories of a bank are pairs. The others are statements in made-up words. */
function statementOf(random: Random, n: number, size: number): string {
  const pair = Math.min(n, size - 1 - n);
  if (pair < PLANTED) return `The ${rareWord(pair)} limit is ${n === pair ? 5 : 9} MB.`;
  return `The ${sentence(random, 3)} ${pick(random, VERBS)} ${sentence(random, 3 + Math.floor(20 * random() ** 3))}.`;
}

await withPostgres(async (url) => {
  const storage = await createTestStorage(url);
  // With no worker, the jobs can be timed apart from the writes.
  const settings = readSettings({ ...storage.env, CAIRN_LOG_LEVEL: "warn", CAIRN_EMBEDDINGS: "off" });
  const cairn = await openCairn({ settings, jobs: false });
  try {
    const { owner } = await freshAccount({ cairn });
    const times: Record<string, number> = {};
    for (const [bank, size] of Object.entries(SIZES)) {
      const random = seeded(size);
      const writing = await milliseconds(async () => {
        for (let first = 0; first < size; first += BATCH) {
          const memories = Array.from({ length: Math.min(BATCH, size - first) }, (_, offset) => ({
            value: statementOf(random, first + offset, size),
          }));
          await owner.writeMemories({ bank, memories });
        }
      });
      times[bank] = await milliseconds(() => drainJobs(cairn));
      if (bank === "warm") continue;
      const { pairs, total } = await owner.listConflicts({ bank, limit: 200 });
      console.log(`${size} memories`, {
        writingMs: Math.round(writing),
        findingMs: Math.round(times[bank]),
        total,
      });
      const found = pairs.filter(
        ({ older, newer }) => older.excerpt.replace(" 5 MB", " 9 MB") === newer.excerpt,
      );
      target("share of planted pairs found", found.length / PLANTED, { atLeast: 0.95 });
    }
    target("large search over small search", (times.large as number) / (times.small as number), {
      atMost: 12,
    });
  } finally {
    await cairn.close();
    await storage.remove();
  }
});
