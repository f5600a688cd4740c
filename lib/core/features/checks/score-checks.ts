import { and } from "drizzle-orm";
import { meanScores, scoresAt } from "@/lib/contract/check-scores";
import * as contract from "@/lib/contract/checks";
import type { CheckResult } from "@/lib/contract/schemas/check";
import { filterForRecall } from "@/lib/contract/task-tags";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { anyOf, visible } from "@/lib/core/memory/rows/lookup";
import { rankMemories } from "@/lib/core/recall/rank";
import { memories } from "@/lib/db/schema/memories";
import { expectedMemories } from "./expected-memories";
import { pageOfChecks } from "./list-checks";
import { toCheck } from "./present";

export const runChecks = implement(contract.runChecks, async (ctx, input) => {
  const { k, budget, signals } = input;
  const { rows, next_cursor } = await pageOfChecks(ctx, input);
  const ids = await idsByKey(
    ctx,
    rows.flatMap((check) => check.expected),
  );
  const clock = { now: input.now === undefined ? undefined : new Date(input.now), timeZone: input.time_zone };

  const results: CheckResult[] = [];
  for (const check of rows) {
    const banks = [
      { bank: ctx.bank, tags: filterForRecall(ctx.bank.kind, { configured: check.tags, tool: [] }) },
    ];
    const { ranked } = await rankMemories(ctx, {
      banks,
      query: check.query,
      limit: k,
      budget,
      signals,
      ...clock,
    });
    const found = ranked.slice(0, k).map((candidate) => candidate.key);
    const expected = check.expected.map((key) => ({
      key,
      id: ids.get(key) ?? null,
      rank: found.indexOf(key) + 1 || null,
    }));
    results.push({ ...toCheck(check), expected, ...scoresAt(k, expected) });
  }
  return { k, ...meanScores(results), results, memories: await expectedMemories(ctx, rows), next_cursor };
});

async function idsByKey(ctx: BankContext, keys: string[]): Promise<Map<string, string>> {
  const rows = await ctx.db
    .select({ key: memories.key, id: memories.id })
    .from(memories)
    .where(and(visible(ctx), anyOf(memories.key, keys)));
  return new Map(rows.map(({ key, id }) => [key, id]));
}
