// When a fact has changed, does the later one lead and is the pair listed? Do two true facts both stay, and repeats fold?
// Options: --pairs=FILE[,FILE…] and --lines=odd|even. CAIRN_EMBEDDINGS=off measures it with no model.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { z } from "zod";
import { type LocalClient, openMemory } from "@/lib/embedded";
import { packagePath } from "@/lib/package";
import { createTestStorage } from "@/lib/testing/storage";
import { target } from "./support/measure";
import { withPostgres } from "./support/server";

const Pair = z.object({
  relation: z.enum(["replaces", "both", "repeats"]),
  earlier: z.string(),
  later: z.string(),
  query: z.string(),
});
type Pair = z.infer<typeof Pair>;
type Outcome = Pair & { leads: boolean; isListed: boolean; rows: number };

const OTHER_NOTES = 50;
/** Pairs are measured in this many banks at once, each with notes of its own. */
const BANKS = 4;
const DAY_MS = 86_400_000;

const ours = (name: string): string => packagePath("bench", "changes", name);
const linesOf = (file: string): string[] => readFileSync(file, "utf8").trim().split("\n");
const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString();

const { values: options } = parseArgs({
  options: {
    pairs: { type: "string", default: [ours("held-out.jsonl"), ours("reworded-held-out.jsonl")].join() },
    lines: { type: "string", default: "all" },
  },
});
const lines = z.enum(["all", "odd", "even"]).parse(options.lines);

async function finishJobs(api: LocalClient, bank: string): Promise<void> {
  while ((await api.getBank({ bank })).pending_jobs > 0) await sleep(50);
}

async function furnish(api: LocalClient, number: number): Promise<string> {
  const notes = linesOf(ours("notes.txt"));
  const bank = `project-${number}`;
  const memories = Array.from({ length: OTHER_NOTES }, (_, n) => ({
    value: notes[(number * 20 + n) % notes.length] as string,
    memory_at: daysAgo(1 + 6 * n),
  }));
  await api.writeMemories({ bank, memories });
  await finishJobs(api, bank);
  return bank;
}

/** Puts the pair among the bank's notes, and takes it out again. */
async function measure(api: LocalClient, bank: string, pair: Pair): Promise<Outcome> {
  const { memories } = await api.writeMemories({
    bank,
    memories: [
      { value: pair.earlier, memory_at: daysAgo(200) },
      { value: pair.later, memory_at: daysAgo(40) },
    ],
  });
  const ids = memories.map(({ id }) => id);
  await finishJobs(api, bank);
  const { results, block } = await api.recall({ banks: [bank], query: pair.query });
  const { pairs } = await api.listConflicts({ bank });
  await api.deleteMemories({ bank, ids });
  const shows = (row: string): boolean => row.includes(pair.earlier) || row.includes(pair.later);
  return {
    ...pair,
    leads: results.find(({ id }) => ids.includes(id))?.id === ids[1],
    isListed: pairs.some(({ older, newer }) => older.id === ids[0] && newer.id === ids[1]),
    rows: (block ?? "").split("\n").filter(shows).length,
  };
}

function report(outcomes: Outcome[]): void {
  const share = (
    relation: Pair["relation"],
    label: string,
    holds: (outcome: Outcome) => boolean,
  ): [string, number] => {
    const all = outcomes.filter((outcome) => outcome.relation === relation);
    const count = all.filter(holds).length;
    return [`${relation}, ${label} (${count} of ${all.length})`, count / all.length];
  };
  target(...share("replaces", "the later fact leads", ({ leads }) => leads), { atLeast: 0.9 });
  target(...share("replaces", "listed as a conflict", ({ isListed }) => isListed), { atLeast: 0.75 });
  target(...share("both", "listed as a conflict", ({ isListed }) => isListed), { atMost: 0.15 });
  target(...share("both", "both reach the block", ({ rows }) => rows === 2), { atLeast: 0.85 });
  target(...share("repeats", "said once", ({ rows }) => rows === 1), { atLeast: 0.85 });
}

await withPostgres(async (url) => {
  const storage = await createTestStorage(url);
  const CAIRN_EMBEDDINGS = process.env.CAIRN_EMBEDDINGS ?? "local";
  const api = await openMemory({ env: { ...storage.env, CAIRN_EMBEDDINGS } });
  try {
    const banks: string[] = [];
    for (let number = 0; number < BANKS; number++) banks.push(await furnish(api, number));
    for (const file of options.pairs.split(",")) {
      const pairs = linesOf(file)
        .filter((_, at) => lines === "all" || (lines === "odd") === (at % 2 === 0))
        .map((line) => Pair.parse(JSON.parse(line)));
      const outcomes: Outcome[] = [];
      const inBank = async (bank: string, number: number): Promise<void> => {
        for (const pair of pairs.filter((_, at) => at % BANKS === number))
          outcomes.push(await measure(api, bank, pair));
      };
      await Promise.all(banks.map(inBank));
      console.log(`\n${basename(file)}, ${lines} lines, embeddings ${CAIRN_EMBEDDINGS}`);
      report(outcomes);
    }
  } finally {
    await api.close();
    await storage.remove();
  }
});
