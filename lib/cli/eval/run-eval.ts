import type { Command } from "commander";
import { connect } from "@/lib/cli/connect";
import { print, table } from "@/lib/cli/output";
import { startProgress } from "@/lib/cli/progress";
import type { Client } from "@/lib/contract";
import { meanScores, scoresAt } from "@/lib/contract/check-scores";
import { CairnError } from "@/lib/contract/errors";
import { isInBlock } from "@/lib/contract/memory-block";
import { allPages } from "@/lib/contract/pages";
import type { CheckInput, CheckResult, CheckScores } from "@/lib/contract/schemas/check";
import { MAX_BATCH } from "@/lib/contract/schemas/memory";
import type { Budget } from "@/lib/contract/schemas/recall";
import { readChecks } from "./checks-file";
import { readLocomo } from "./locomo";
import { scoreSet } from "./score-set";
import { jobsDone } from "./sets";

const CHECKS_PER_CALL = 25;
const MISSES_SHOWN = 10;

interface Flags {
  bank?: string[];
  checks?: string;
  locomo?: string;
  set?: string;
  k?: number[];
  budget?: Budget;
  without?: string[];
  minRecall?: number;
}

interface Summary {
  checks: number;
  scores: (CheckScores & { k: number })[];
}

interface Report extends Summary {
  banks: (Summary & { bank: string; results: CheckResult[] })[];
}

export async function runEval(flags: Flags, command: Command): Promise<void> {
  const recall = await (flags.set
    ? scoreSet({ ...flags, set: flags.set }, command)
    : scoreChecks(flags, command));
  if (recall < (flags.minRecall ?? 0)) {
    process.stderr.write(
      `cairn: recall@${flags.k?.[0] ?? 10} is ${recall.toFixed(3)}, below ${flags.minRecall}.\n`,
    );
    process.exitCode = 1;
  }
}

/** Prints the scores of banks' saved checks. Gives their recall at the first k. */
async function scoreChecks(flags: Flags, command: Command): Promise<number> {
  if (!flags.bank && !flags.locomo)
    throw new CairnError("invalid_input", "Name a bank with --bank, or a folder with --set or --locomo.");
  const client = await connect(command);
  const banks = flags.locomo ? await loadLocomo(client, flags.locomo) : (flags.bank ?? []);
  const checks = flags.checks ? await readChecks(flags.checks) : [];
  const ks = flags.k ?? [10];

  const runs: Report["banks"] = [];
  for (const bank of banks) {
    await saveChecks(client, bank, checks);
    const results = await runChecks(client, bank, Math.max(...ks), flags);
    runs.push({ bank, ...summarize(results, ks), results });
  }
  const report: Report = {
    ...summarize(
      runs.flatMap((run) => run.results),
      ks,
    ),
    banks: runs,
  };
  print(command, report, () =>
    flags.locomo ? scoreTable(report) : `${scoreTable(report)}${missTable(report)}`,
  );
  return report.scores[0]?.recall ?? 0;
}

async function loadLocomo(client: Client, folder: string): Promise<string[]> {
  const conversations = await readLocomo(folder);
  for (const { bank, memories, checks } of conversations) {
    for (const batch of batches(memories)) await client.writeMemories({ bank, memories: batch });
    await saveChecks(client, bank, checks);
  }
  for (const { bank } of conversations) await jobsDone(client, bank);
  return conversations.map(({ bank }) => bank);
}

async function saveChecks(client: Client, bank: string, checks: CheckInput[]): Promise<void> {
  for (const batch of batches(checks)) await client.saveChecks({ bank, checks: batch });
}

function batches<T>(items: T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / MAX_BATCH) }, (_, n) =>
    items.slice(n * MAX_BATCH, (n + 1) * MAX_BATCH),
  );
}

async function runChecks(
  client: Client,
  bank: string,
  k: number,
  { budget, without = [] }: Flags,
): Promise<CheckResult[]> {
  const { total } = await client.listChecks({ bank, limit: 1 });
  if (total === 0) {
    throw new CairnError(
      "not_found",
      `${bank} has no recall checks. Add some on its Checks page, or with --checks FILE.`,
    );
  }
  const signals = Object.fromEntries(without.map((name) => [name, false]));
  const progress = startProgress(`Checking ${bank}`);
  let done = 0;
  return allPages(
    (cursor) => client.runChecks({ bank, k, budget, signals, cursor, limit: CHECKS_PER_CALL }),
    ({ results }) => {
      done += results.length;
      progress.update(done, total);
      return results;
    },
  ).finally(() => progress.stop());
}

function summarize(results: CheckResult[], ks: number[]): Summary {
  const scores = ks.map((k) => ({ k, ...meanScores(results.map(({ expected }) => scoresAt(k, expected))) }));
  return { checks: results.length, scores };
}

function scoreTable(report: Report): string {
  const rows = report.banks.length > 1 ? [...report.banks, { ...report, bank: "all" }] : report.banks;
  return table(
    ["bank", "checks", ...report.scores.flatMap(({ k }) => [`recall@${k}`, `hit@${k}`, `mrr@${k}`])],
    rows.map(({ bank, checks, scores }) => [
      bank,
      checks,
      ...scores.flatMap(({ recall, hit, mrr }) => [recall, hit, mrr].map((score) => score.toFixed(3))),
    ]),
  );
}

function missTable(report: Report): string {
  const misses = report.banks.flatMap(({ results }) =>
    results.filter(({ expected }) => !expected.every(isInBlock)),
  );
  if (misses.length === 0) return "";
  const rows = misses.slice(0, MISSES_SHOWN).map(({ query, expected }) => [
    query,
    expected
      .filter((memory) => !isInBlock(memory))
      .map(({ key, id, rank }) =>
        rank === null
          ? id
            ? key
            : `${key} (no such memory)`
          : `${key} (ranks ${rank}, but not in the block)`,
      )
      .join(", "),
  ]);
  const more =
    misses.length > MISSES_SHOWN ? `\n…and ${misses.length - MISSES_SHOWN} more. --json lists them all.` : "";
  return `\n\n${table(["query", "not found"], rows)}${more}`;
}
