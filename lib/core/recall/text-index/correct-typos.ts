import { sql } from "drizzle-orm";
import type { Context } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { isEnglishWord } from "@/lib/core/kernel/text/english-words";
import { mayBeMisspelt, respell, stopWordMeant } from "@/lib/core/kernel/text/respell";
import { stem } from "@/lib/core/kernel/text/stem";
import { tokenize, type Word } from "@/lib/core/kernel/text/tokenize";
import { eachRow, eachTerm } from "@/lib/db/by-bank";
import { listOf } from "@/lib/db/planner";
import type { Query } from "../search/query";
import { eligible, type Search } from "../search/search";
import { BLOCK_SIZE, ENTRY_BYTES, passageOf, slotOf } from "./entries";

/** A longer query has words enough to spare a misspelt one. */
const LONGEST_QUERY = 40;
const MAX_TYPOS = 6;
/** Lookups in the index for one query, over all its banks. */
const MAX_PROBES = 3_000;
/** How many of a term's newest passages are tried against the search's filters, and how many of them are read. */
const SAMPLE = { tried: 256, read: 3 };
const WHOLE_WORD = /[\p{L}\p{N}\p{M}]+/gu;

export interface Correction {
  written: string;
  meant: string;
}

interface Typo {
  word: Word;
  spellings: string[];
}

type Sample = { bank_id: string; term: string; block: number; entries: Buffer };

/**
 * Looks up what each missing word may have been meant as, so the cost follows the word's length and not the bank's size.
 * A correction comes only from a memory that this search may return.
 */
export async function correctTypos(
  ctx: Context,
  search: Search,
  query: Query,
  missing: string[],
): Promise<Correction[]> {
  if (query.weights.size > LONGEST_QUERY) return [];
  const standingAlone = new Set(query.text.toLowerCase().match(WHOLE_WORD));
  const words = missing
    .flatMap((term) => query.subject.get(term) ?? [])
    .filter((word) => standingAlone.has(word.written.toLowerCase()));
  const corrections: Correction[] = [];
  const suspects: Word[] = [];
  for (const word of words) {
    const meant = query.isForeign ? undefined : stopWordMeant(word);
    if (meant) corrections.push({ written: word.written, meant });
    else if (mayBeMisspelt(word) && suspects.length < MAX_TYPOS) suspects.push(word);
  }
  if (suspects.length === 0) return corrections;

  const each = Math.floor(MAX_PROBES / suspects.length / search.banks.length);
  const typos = suspects.map((word) => ({
    word,
    spellings: respell(word, query.isForeign || isName(word, query.text)).slice(0, each),
  }));
  const samples = await sampleTerms(ctx, search, [
    ...new Set(typos.flatMap(({ spellings }) => spellings.map(stem))),
  ]);
  const texts = await visibleTexts(ctx, search, samples);
  return [...corrections, ...typos.flatMap((typo) => bestSpelling(typo, texts))];
}

export function respelt(query: Query, corrections: Correction[]): Query {
  const meantBy = new Map(corrections.map(({ written, meant }) => [written.toLowerCase(), meant]));
  return query.respelt(query.text.replace(WHOLE_WORD, (word) => meantBy.get(word.toLowerCase()) ?? word));
}

export function describeCorrection({ written, meant }: Correction): string {
  return `Searched for "${meant}" in place of "${written}".`;
}

function isName({ written, lower }: Word, text: string): boolean {
  return written !== lower && !text.trimStart().startsWith(written);
}

/** A spelling that a memory has, or else an English word with the stem of one. "Vites" is neither, though it stems to "vite". */
function bestSpelling({ word, spellings }: Typo, texts: Map<string, string>): Correction[] {
  const held = spellings.filter((spelling) => texts.has(stem(spelling)));
  const asStored = (spelling: string): Word | undefined =>
    tokenize(texts.get(stem(spelling)) ?? "").find((token) => token.word?.folded === spelling)?.word;
  const meant = held.map(asStored).find(Boolean)?.lower ?? held.find(isEnglishWord);
  return meant ? [{ written: word.written, meant }] : [];
}

async function sampleTerms(ctx: Context, search: Search, terms: string[]): Promise<Sample[]> {
  if (terms.length === 0) return [];
  const bankIds = search.banks.map(({ bank }) => bank.id);
  const query = sql`
    select bank_id, term, block, entries from ${eachTerm(bankIds, terms)} wanted, lateral (
      select block, entries from postings where bank_id = wanted.bank_id and term = wanted.term
      order by block desc limit 4) list
    order by term, block desc, bank_id`;
  return runPrepared(ctx, query);
}

/** For each term, the words of a few passages that hold it and pass the search's filters. */
async function visibleTexts(ctx: Context, search: Search, samples: Sample[]): Promise<Map<string, string>> {
  const tried = new Map<string, number>();
  const groups = new Map<
    string,
    { bank_id: string; term: string; places: [ordinal: number, number: number][] }
  >();
  for (const { bank_id, term, block, entries } of samples) {
    const group = groups.get(bank_id + term) ?? { bank_id, term, places: [] };
    groups.set(bank_id + term, group);
    let count = tried.get(term) ?? 0;
    for (let at = entries.length - ENTRY_BYTES; at >= 0 && count < SAMPLE.tried; at -= ENTRY_BYTES, count++) {
      const entry = entries.readUInt32LE(at);
      group.places.push([block * BLOCK_SIZE + slotOf(entry), passageOf(entry)]);
    }
    tried.set(term, count);
  }
  if (groups.size === 0) return new Map();
  const listed = [...groups.values()];
  const wanted = eachRow(
    listed.map(({ bank_id }) => bank_id),
    {
      term: listOf(
        "text",
        listed.map(({ term }) => term),
      ),
      places: listOf(
        "text",
        listed.map(({ places }) => JSON.stringify(places)),
      ),
    },
  );
  const query = sql`
    select wanted.term, visible.text from ${wanted} wanted, lateral (
      select concat_ws(' ', memories.key, memories.summary, memories.description, array_to_string(memories.tags, ' '), passage.text) as text
      from (select json_array_elements(wanted.places::json) as at from bank_states where bank_id = wanted.bank_id) tried,
        lateral (select * from passages where bank_id = wanted.bank_id and ordinal = (at->>0)::int and number = (at->>1)::int limit 1) passage,
        lateral (select * from memories where bank_id = wanted.bank_id and id = passage.memory_id limit 1) memories
      where ${eligible(search, ctx.now)} limit ${sql.raw(String(SAMPLE.read))}) visible
    order by wanted.place`;
  const texts = new Map<string, string>();
  for (const { term, text } of await runPrepared<{ term: string; text: string }>(ctx, query))
    texts.set(term, `${texts.get(term) ?? ""} ${text}`);
  return texts;
}
