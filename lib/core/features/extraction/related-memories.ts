import type { SQL } from "drizzle-orm";
import type { Budget } from "@/lib/contract/schemas/recall";
import { filterForRecall } from "@/lib/contract/task-tags";
import { cutToBytes } from "@/lib/contract/utf8";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { withContext } from "@/lib/core/kernel/request/scope";
import { rankMemories } from "@/lib/core/recall/rank";
import type { Candidate } from "@/lib/core/recall/signals/candidate";

interface Wanted {
  query: string;
  tags: string[];
  limit: number;
  maxChars: number;
  budget: Budget;
  where?: SQL;
}

/** A job's recall: under the bank's tag policy, without sensitive memories, and outside any transaction. */
export function relatedMemories(
  cairn: Cairn,
  job: string,
  bankId: string,
  wanted: Wanted,
): Promise<Candidate[]> {
  const { tags, limit, maxChars, budget, where } = wanted;
  return withContext(
    cairn,
    { actor: { type: "job", name: job }, surface: "job", operation: job },
    "none",
    async (ctx) => {
      const bank = (await findBank(ctx, bankId, { access: "owner" }))?.bank;
      if (!bank) return [];
      const banks = [{ bank, tags: filterForRecall(bank.kind, { configured: tags, tool: [] }) }];
      const query = cutToBytes(wanted.query, cairn.settings.limits.queryBytes);
      const { ranked } = await rankMemories(ctx, { banks, query, budget, limit, where });
      let room = maxChars;
      return ranked.slice(0, limit).filter(({ text }) => {
        const fits = text.length <= room;
        if (fits) room -= text.length;
        return fits;
      });
    },
  );
}
