import { type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { Pacer } from "@/lib/core/kernel/pacer";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { termsOf } from "@/lib/core/kernel/text/tokenize";
import { listOf } from "@/lib/db/planner";
import { rarity, saturation } from "../text-index/bm25";
import {
  BLOCK_SIZE,
  blockOf,
  decodeShape,
  ENTRY_BYTES,
  passageOf,
  SHAPES,
  shapeOf,
  slotOf,
} from "../text-index/entries";
import { isFact } from "./facts";
import { type Fact, relatedWords, topicWords } from "./judge/judge";

/** A text whose lookalikes are sought. */
export interface Probe {
  /** As the text index has them. */
  terms: string[];
  fact: Fact;
  /** Only memories that were indexed before this ordinal count. */
  before: number;
}

/** A live fact, by its first passage. */
export type Lookalike = {
  id: string;
  key: string;
  version: number;
  ordinal: number;
  /** `memory_at`, in milliseconds. */
  time: number;
  written: number;
  tags: string[];
  text: string;
};

const LOOKALIKE_COLUMNS =
  sql.raw(`memories.id, memories.key, memories.version, passage.ordinal, memories.tags, passage.text,
  round(date_part('epoch', memories.memory_at) * 1000) as time, round(date_part('epoch', memories.written_at) * 1000) as written`);

// These bound the work for one text, whatever the size of the bank. A rare word is followed through the whole bank,
// and a common one through its latest uses.
const MOST_TERMS = 48;
const BLOCKS_OF_A_TERM = 16;
const USES_OF_A_TERM = 512;
const USES_IN_ALL = 2048;
/** When chat turns or other branches fill the first places, it looks this many times further. */
const FURTHER = 16;
const ORDINALS = 2 ** 31;
const RELATED_WEIGHT = 0.7;
const TOPIC_WEIGHT = 0.4;
/** Copies of one text count as one, up to this many times the number that was asked for. */
const WITH_COPIES = 3;

type List = { term: string; block: number; entries: Buffer };

interface Index {
  lists: Map<string, List[]>;
  passages: number;
  /** The worth of a posting, by its shape. */
  worth: number[];
}

/** Its words come from the judge's fixed lists, so it stays small. */
const TERMS_OF_WORD = new Map<string, string[]>();

function termsOfWord(word: string): string[] {
  const terms = TERMS_OF_WORD.get(word) ?? termsOf(word);
  TERMS_OF_WORD.set(word, terms);
  return terms;
}

function weightsOf({ terms, fact }: Probe): Map<string, number> {
  const related = relatedWords(fact).flatMap(termsOfWord).slice(0, MOST_TERMS);
  const onTopic = topicWords(fact).flatMap(termsOfWord).slice(0, MOST_TERMS);
  const own = [...new Set(terms)].slice(0, MOST_TERMS);
  return new Map([
    ...onTopic.map((term) => [term, TOPIC_WEIGHT] as const),
    ...related.map((term) => [term, RELATED_WEIGHT] as const),
    ...own.map((term) => [term, 1] as const),
  ]);
}

async function readIndex(ctx: BankContext, terms: string[], before: number): Promise<Index> {
  const lastBlock = blockOf(Math.min(before, ORDINALS));
  const rows = await runPrepared<List>(
    ctx,
    sql`select term, block, entries from unnest(${listOf("text", terms)}) wanted(term), lateral (
      select block, entries from postings
      where bank_id = ${ctx.bank.id} and postings.term = wanted.term and block <= ${lastBlock}
      order by block desc limit ${sql.raw(String(BLOCKS_OF_A_TERM))}) list`,
  );
  const lists = new Map<string, List[]>();
  for (const row of rows) lists.get(row.term)?.push(row) ?? lists.set(row.term, [row]);
  const [totals] = await runPrepared<{ passages: number; terms: number }>(
    ctx,
    sql`select passages, terms::float8 from index_totals where bank_id = ${ctx.bank.id}`,
  );
  const passages = Math.max(1, totals?.passages ?? 0);
  const averageLength = Math.max(1, (totals?.terms ?? 0) / passages);
  const worth = Array.from({ length: SHAPES }, (_, shape) =>
    saturation(1, decodeShape(shape).length / averageLength),
  );
  return { lists, passages, worth };
}

/** Ordinals by how much of the probe's wording they share. Of two equal ones, the newer comes first. */
function rank(index: Index, weights: Map<string, number>, before: number, most: number): number[] {
  const rarestFirst = [...weights]
    .map(([term, weight]) => {
      const lists = index.lists.get(term) ?? [];
      return {
        lists,
        weight,
        uses: lists.reduce((sum, { entries }) => sum + entries.length / ENTRY_BYTES, 0),
      };
    })
    .sort((a, b) => a.uses - b.uses);

  const scores = new Map<number, number>();
  let budget = USES_IN_ALL;
  for (const { lists, weight, uses } of rarestFirst) {
    const value = weight * rarity(index.passages, uses);
    const stopAt = Math.max(0, budget - USES_OF_A_TERM);
    for (const { block, entries } of lists) {
      for (let at = entries.length - ENTRY_BYTES; at >= 0 && budget > stopAt; at -= ENTRY_BYTES) {
        const entry = entries.readUInt32LE(at);
        const ordinal = block * BLOCK_SIZE + slotOf(entry);
        if (ordinal >= before || passageOf(entry) > 0) continue;
        scores.set(ordinal, (scores.get(ordinal) ?? 0) + value * (index.worth[shapeOf(entry)] as number));
        budget--;
      }
    }
  }
  // Packed into one number each, they sort several times faster.
  const packed = new Float64Array(scores.size);
  let at = 0;
  for (const [ordinal, score] of scores) packed[at++] = Math.round(score * 1024) * ORDINALS + ordinal;
  return Array.from(packed.sort().subarray(-most).reverse(), (both) => both % ORDINALS);
}

async function load(ctx: BankContext, ordinals: number[], admits: SQL): Promise<Lookalike[]> {
  if (ordinals.length === 0) return [];
  return runPrepared<Lookalike>(
    ctx,
    sql`select ${LOOKALIKE_COLUMNS} from unnest(${listOf("int", [...new Set(ordinals)])}) wanted(ordinal),
      lateral (select * from passages where bank_id = ${ctx.bank.id} and ordinal = wanted.ordinal and number = 0 limit 1) passage,
      lateral (select * from memories where bank_id = ${ctx.bank.id} and id = passage.memory_id limit 1) memories
    where ${isFact(ctx.bank.id)} and ${admits}`,
  );
}

/** Those of these memories that are live facts, each with the terms that it is indexed by. */
export async function loadFacts(ctx: BankContext, ids: string[]): Promise<(Lookalike & { terms: string })[]> {
  const { rows } = await ctx.db.execute<Lookalike & { terms: string }>(sql`
    select ${LOOKALIKE_COLUMNS}, passage.terms from unnest(${sql.param(ids)}::uuid[]) wanted(id),
      lateral (select * from memories where bank_id = ${ctx.bank.id} and id = wanted.id limit 1) memories,
      lateral (select * from passages where bank_id = ${ctx.bank.id} and memory_id = wanted.id and number = 0 limit 1) passage
    where ${isFact(ctx.bank.id)}`);
  return rows;
}

function firstTexts(found: Lookalike[], count: number): Lookalike[] {
  const texts = new Set<string>();
  return found.filter(({ text }) => texts.add(text).size <= count).slice(0, WITH_COPIES * count);
}

/** For each probe, up to `count` different facts that `admits` allows and that share the most with it, the closest first. */
export async function findLookalikes(
  ctx: BankContext,
  probes: Probe[],
  count: number,
  admits: SQL,
): Promise<Lookalike[][]> {
  const weights = probes.map(weightsOf);
  const terms = [...new Set(weights.flatMap((ofProbe) => [...ofProbe.keys()]))];
  const index = await readIndex(ctx, terms, Math.max(0, ...probes.map(({ before }) => before)));
  const rankings: number[][] = [];
  const pacer = new Pacer();
  for (const [place, { before }] of probes.entries()) {
    if (pacer.isDue) await pacer.pause();
    rankings.push(rank(index, weights[place] as Map<string, number>, before, FURTHER * count));
  }

  const loaded = new Map<number, Lookalike>();
  const fill = async (ordinals: number[]): Promise<void> => {
    const missing = ordinals.filter((ordinal) => !loaded.has(ordinal));
    for (const row of await load(ctx, missing, admits)) loaded.set(row.ordinal, row);
  };
  await fill(rankings.flatMap((ranking) => ranking.slice(0, count)));
  const isCrowdedOut = (ranking: number[]): boolean =>
    new Set(ranking.slice(0, count).flatMap((ordinal) => loaded.get(ordinal)?.text ?? [])).size <
    0.75 * count;
  await fill(rankings.filter(isCrowdedOut).flatMap((ranking) => ranking.slice(count)));
  return rankings.map((ranking) =>
    firstTexts(
      ranking.flatMap((ordinal) => loaded.get(ordinal) ?? []),
      count,
    ),
  );
}
