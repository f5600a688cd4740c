import { and } from "drizzle-orm";
import { meanScores, scoresAt } from "@/lib/contract/check-scores";
import * as contract from "@/lib/contract/checks";
import type { CheckResult } from "@/lib/contract/schemas/check";
import { RecallRequest } from "@/lib/contract/schemas/recall";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { visible } from "@/lib/core/memory/rows/lookup";
import { assembleRecall, limitFor } from "@/lib/core/recall/assemble";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { expectedMemories } from "./expected-memories";
import { pageOfChecks } from "./list-checks";
import { toCheck } from "./present";

export const runChecks = implement(contract.runChecks, async (ctx, input) => {
  const { k, budget, max_tokens, now, time_zone, signals } = input;
  const { rows, next_cursor } = await pageOfChecks(ctx, input);
  const ids = await idsByKey(
    ctx,
    rows.flatMap((check) => check.expected),
  );

  const results: CheckResult[] = [];
  for (const check of rows) {
    const request = {
      banks: [ctx.bank.id],
      query: check.query,
      tags: check.tags,
      budget,
      max_tokens,
      now,
      time_zone,
      signals,
    };
    const limit = Math.max(k, limitFor(max_tokens));
    const { reply } = await assembleRecall(ctx, RecallRequest.parse({ ...request, limit }));
    const found = reply.results.slice(0, k);
    const expected = check.expected.map((key) => {
      const place = found.findIndex((result) => result.key === key);
      return {
        key,
        id: ids.get(key) ?? null,
        rank: place + 1 || null,
        outcome: found[place]?.outcome ?? null,
      };
    });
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
