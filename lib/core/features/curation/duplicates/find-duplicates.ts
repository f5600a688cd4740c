import { and, asc, eq, gt, type SQL, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/health";
import type { DuplicatePair } from "@/lib/contract/schemas/health";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { Pacer } from "@/lib/core/kernel/pacer";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import { HOLDS_WITH } from "@/lib/core/recall/pairs/facts";
import { sharedWordsOf, similarityOf, type Wording, wordingOf } from "@/lib/core/recall/pairs/judge/wording";
import { textOf } from "@/lib/core/recall/search/memory-text";
import { anyOf } from "@/lib/db/by-bank";
import { links, memories } from "@/lib/db/schema/memories";
import { dismissedIn, findingId } from "../dismissals";
import { inUse, readPreviews, valueAsText } from "../previews";
import { Sketches } from "./sketches";

const PAGE_ROWS = 1_000;
const COMPARED_CHARS = 8_000;
const PAIRS_AT_ONCE = 100;
const MOST_PAIRS_COMPARED = 20_000;
/** Shorter JSON, such as `true`, means little without its key. */
const SELF_CONTAINED_JSON = 40;

type IdPair = [string, string];
type Confirmed = { ids: IdPair; finding_id: string; similarity: number };

async function readWordings(
  ctx: BankContext,
  condition: SQL | undefined,
  pacer: Pacer,
): Promise<Map<string, Wording>> {
  const rows = await ctx.db
    .select({
      id: memories.id,
      key: memories.key,
      isText: sql<boolean>`jsonb_typeof(${memories.value}) = 'string'`,
      start: sql<string>`left(${valueAsText}, ${COMPARED_CHARS})`,
      rest: sql<string>`md5(substr(${valueAsText}, ${COMPARED_CHARS + 1}::int))`,
    })
    .from(memories)
    .where(and(inUse(ctx), condition))
    .orderBy(asc(memories.id))
    .limit(firstRows(PAGE_ROWS));
  const wordings = new Map<string, Wording>();
  for (const { id, key, isText, start, rest } of rows) {
    if (pacer.isDue) await pacer.pause();
    const needsKey = (!isText && start.length < SELF_CONTAINED_JSON) || start.trim() === "";
    wordings.set(
      id,
      wordingOf(needsKey ? `${key} ${start}` : textOf({ key, value: start, summary: null }), rest),
    );
  }
  return wordings;
}

async function sketchBank(ctx: BankContext, pacer: Pacer): Promise<Sketches> {
  const sketches = new Sketches();
  let last: string | undefined;
  for (;;) {
    const page = await readWordings(ctx, last === undefined ? undefined : gt(memories.id, last), pacer);
    for (const [id, wording] of page) {
      if (pacer.isDue) await pacer.pause();
      sketches.add(id, wording);
      last = id;
    }
    if (page.size < PAGE_ROWS) return sketches;
  }
}

/** The repeats that were found as memories arrived, which may be in other words. */
async function readRepeats(ctx: BankContext): Promise<IdPair[]> {
  const { rows } = await ctx.db.execute<{ older_id: string; newer_id: string }>(sql`
    select older_id, newer_id from pairs
    where bank_id = ${ctx.bank.id} and reason = 'repeats' and (select count(*) = 2 from memories
      where bank_id = ${ctx.bank.id} and id in (older_id, newer_id) and ${IN_FORCE})
    order by newer_id desc, older_id desc limit ${firstRows(MOST_PAIRS_COMPARED / 2)}`);
  return rows.map(({ older_id, newer_id }) => [older_id, newer_id].sort() as IdPair);
}

/** The findings that a person has dismissed, or settled by keeping both. */
async function readSettled(ctx: BankContext): Promise<Set<string>> {
  const held = await ctx.db
    .select({ from: links.from_id, to: links.to_id })
    .from(links)
    .where(and(eq(links.bank_id, ctx.bank.id), eq(links.type, HOLDS_WITH)));
  return new Set([
    ...(await dismissedIn(ctx)),
    ...held.map(({ from, to }) => findingId(...[from, to].sort())),
  ]);
}

async function* inBatches(...sources: (AsyncIterable<IdPair> | IdPair[])[]): AsyncGenerator<IdPair[]> {
  const batch: IdPair[] = [];
  for (const pairs of sources)
    for await (const pair of pairs) if (batch.push(pair) === PAIRS_AT_ONCE) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}

/** Compares the candidates' texts. A memory is in one pair at most, so that no merge spoils another. */
async function confirm(
  ctx: BankContext,
  sketches: Sketches,
  limit: number,
  pacer: Pacer,
): Promise<{ pairs: Confirmed[]; has_more: boolean }> {
  const dismissed = await readSettled(ctx);
  const repeats = await readRepeats(ctx);
  const areRepeats = new Set(repeats.map((ids) => findingId(...ids)));
  const paired = new Set<string>();
  const pairs: Confirmed[] = [];
  let compared = 0;
  let has_more = false;
  for await (const batch of inBatches(sketches.candidates(pacer), repeats)) {
    const wordings = await readWordings(ctx, anyOf(memories.id, batch.flat()), pacer);
    for (const ids of batch) {
      const [a, b] = ids.map((id) => wordings.get(id));
      const finding_id = findingId(...ids);
      if (!a || !b || dismissed.has(finding_id)) continue;
      const similarity = areRepeats.has(finding_id) ? sharedWordsOf(a, b) : similarityOf(a, b);
      if (similarity === 0 && !areRepeats.has(finding_id)) continue;
      // The sketches and the stored repeats may both bring it.
      dismissed.add(finding_id);
      if (pairs.length === limit) return { pairs, has_more: true };
      if (ids.some((id) => paired.has(id))) {
        has_more = true;
        continue;
      }
      for (const id of ids) paired.add(id);
      pairs.push({ ids, finding_id, similarity });
    }
    compared += batch.length;
    if (compared >= MOST_PAIRS_COMPARED) return { pairs, has_more: true };
  }
  return { pairs, has_more };
}

export const findDuplicates = implement(contract.findDuplicates, async (ctx, { limit }) => {
  const pacer = new Pacer(ctx);
  const sketches = await sketchBank(ctx, pacer);
  const { pairs, has_more } = await confirm(ctx, sketches, limit, pacer);
  const previews = await readPreviews(
    ctx,
    anyOf(
      memories.id,
      pairs.flatMap(({ ids }) => ids),
    ),
    { limit: 2 * limit, excerptChars: COMPARED_CHARS },
  );
  const shown = pairs.flatMap(({ ids, ...pair }): DuplicatePair[] => {
    const [older, newer] = previews.filter(({ id }) => ids.includes(id));
    return older && newer ? [{ ...pair, older, newer }] : [];
  });
  return { pairs: shown, scanned: sketches.count, has_more };
});
