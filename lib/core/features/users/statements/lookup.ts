import { and, desc, type SQL, sql } from "drizzle-orm";
import { plainText } from "@/lib/contract/json";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { memoryColumns, visible } from "@/lib/core/memory/rows/lookup";
import { isStatement, SAID_DIGEST } from "@/lib/core/memory/rows/statements";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { isCurrentFact, topicOf } from "../facts";
import { type Gist, gistOf } from "./gist";

/** As many as a context can list. */
const MOST_COMPARED = 2_000;
/** A longer text is a document, which has words in common with anything. */
const LONGEST_COMPARED = 2_000;

export interface ComparedFact {
  row: MemoryRow;
  gist: Gist;
}

/** A key such as `address` says what its fact is about. */
export function gistOfFact(fact: Pick<MemoryRow, "id" | "key" | "value">): Gist {
  return gistOf(`${topicOf(fact) ?? ""}: ${plainText(fact.value).slice(0, LONGEST_COMPARED)}`);
}

/** A bank's current facts that are short enough to compare, newest first. */
export async function readShortFacts(ctx: BankContext, only?: SQL): Promise<ComparedFact[]> {
  const isShort = sql`length(${memories.search_text}) <= ${LONGEST_COMPARED}`;
  const rows = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(and(visible(ctx), isCurrentFact(ctx), isShort, only))
    .orderBy(desc(memories.id))
    .limit(MOST_COMPARED);
  return rows.map((row) => ({ row, gist: gistOfFact(row) }));
}

export async function readStatements(userCtx: BankContext): Promise<ComparedFact[]> {
  const marked = await readShortFacts(userCtx, sql`${SAID_DIGEST} is not null`);
  return marked.filter(({ row }) => isStatement(row));
}
