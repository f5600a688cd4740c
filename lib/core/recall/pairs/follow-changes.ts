import { sql } from "drizzle-orm";
import type { Context } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { eachMemory } from "@/lib/db/by-bank";
import { eligible, type Search } from "../search/search";
import type { Candidate, Pool, Signal } from "../signals/candidate";
import { IS_CONFLICT, isUnsettled, mayBePaired } from "./facts";
import { sayTheSame } from "./judge/same";

/** Adds these memories to the pool, if they are not there. */
export type Bring = (wanted: { bankId: string; id: string }[]) => Promise<void>;

/** How far a chain of changes is followed, and how many ways from each memory. */
const STEPS = 4;
const BRANCHES = 3;
const LEAD = 0.002;
const TRAILS_AT = 0.5;

type Step = { bank_id: string; from_id: string; to_id: string };
type Ways = Map<Candidate, Candidate[]>;

/** Only what the search admits is followed, so a change on another branch neither shows nor marks anything. */
function readSteps(
  ctx: Context,
  search: Search,
  from: Candidate[],
  toward: "newer" | "older",
): Promise<Step[]> {
  const [here, there] = (toward === "newer" ? ["older_id", "newer_id"] : ["newer_id", "older_id"]).map(
    sql.raw,
  );
  return runPrepared<Step>(
    ctx,
    sql`select start.bank_id, start.id as from_id, step.id as to_id
    from ${eachMemory(from)} start, lateral (
      select memories.id, memories.memory_at
      from pairs, lateral (select * from memories where bank_id = start.bank_id and id = pairs.${there} limit 1) memories
      where pairs.bank_id = start.bank_id and pairs.${here} = start.id and ${IS_CONFLICT}
        and ${eligible(search, ctx.now)} and ${isUnsettled(sql`start.bank_id`)}
      order by memories.memory_at desc, memories.id desc limit ${sql.raw(String(BRANCHES))}) step
    order by start.place, step.memory_at desc, step.id desc`,
  );
}

async function walk(
  read: (from: Candidate[]) => Promise<Step[]>,
  pool: Pool,
  start: Candidate[],
  bring: Bring,
  steps: number,
): Promise<Ways> {
  const ways: Ways = new Map();
  const seen = new Set(start);
  for (let step = 0, from = start; step < steps && from.length > 0; step++) {
    const found = await read(from);
    if (found.length === 0) break;
    await bring(found.map(({ bank_id, to_id }) => ({ bankId: bank_id, id: to_id })));
    const byId = new Map(pool.candidates.map((candidate) => [candidate.bankId + candidate.id, candidate]));
    from = [];
    for (const { bank_id, from_id, to_id } of found) {
      const [here, there] = [byId.get(bank_id + from_id), byId.get(bank_id + to_id)];
      if (!here || !there) continue;
      ways.set(here, [...(ways.get(here) ?? []), there]);
      if (!seen.has(there)) from.push(there);
      seen.add(there);
    }
  }
  return ways;
}

/** Of a sentence that was saved many times, only some copies may be paired. The others are no less outdated. */
function includeCopies(newer: Ways, candidates: Candidate[]): void {
  const byText = new Map([...newer].map(([older, later]) => [older.bankId + older.text, later]));
  for (const candidate of candidates) {
    const later = byText.get(candidate.bankId + candidate.text)?.filter(({ time }) => time > candidate.time);
    if (later?.length && !newer.has(candidate) && mayBePaired(candidate)) newer.set(candidate, later);
  }
}

/** Everything that the ways lead to from one memory, nearest first. */
function reachedFrom(start: Candidate, ways: Ways): Candidate[] {
  const reached = new Set([start]);
  for (const candidate of reached) for (const next of ways.get(candidate) ?? []) reached.add(next);
  return [...reached].slice(1);
}

function markOutdated(newer: Ways): void {
  for (const older of newer.keys()) {
    const later = reachedFrom(older, newer);
    const current = later.filter((candidate) => !newer.has(candidate)).sort((a, b) => b.time - a.time);
    // After npm, pnpm and npm again, the first is true again.
    if (!current.some(({ text }) => sayTheSame(text, older.text)))
      older.outdatedBy = current[0] ?? later.at(-1);
  }
}

/** Puts what each memory leads to just ahead of it. */
function lift(name: string, ways: Ways): Signal {
  const lifted = new Map<Candidate, number>();
  const scoreOf = (candidate: Candidate): number => lifted.get(candidate) ?? candidate.score;
  for (const from of ways.keys()) {
    for (const reached of reachedFrom(from, ways)) reached.broughtBy = [...(reached.broughtBy ?? []), from];
  }
  // A chain settles in as many rounds as it has links.
  for (let round = 0, isSettled = false; round < ways.size && !isSettled; round++) {
    isSettled = true;
    for (const [from, ahead] of ways) {
      for (const candidate of ahead.filter((other) => scoreOf(other) <= scoreOf(from))) {
        lifted.set(candidate, scoreOf(from) + LEAD);
        isSettled = false;
      }
    }
  }
  return { name, prepare: () => (candidate) => scoreOf(candidate) - candidate.score };
}

/** Keeps what has replaced each memory within sight of it, though behind it. */
function trail(name: string, ways: Ways): Signal {
  const least = new Map<Candidate, number>();
  for (const from of ways.keys()) {
    for (const reached of reachedFrom(from, ways)) {
      reached.broughtBy = [...(reached.broughtBy ?? []), from];
      least.set(reached, Math.max(least.get(reached) ?? 0, TRAILS_AT * from.score));
    }
  }
  return { name, prepare: () => (candidate) => Math.max(0, (least.get(candidate) ?? 0) - candidate.score) };
}

/**
 * Brings in what has replaced the best results, marks those as outdated, and gives the signal that puts the later
 * memory first. A question about an undated past gets the earlier one first instead, and one with a date is left to it.
 */
export async function followChanges(
  ctx: Context,
  search: Search,
  pool: Pool,
  scored: Candidate[],
  bring: Bring,
): Promise<Signal[]> {
  const best = scored.slice(0, search.limit).filter(mayBePaired);
  const newer = await walk((from) => readSteps(ctx, search, from, "newer"), pool, best, bring, STEPS);
  includeCopies(newer, scored);
  const { asksAboutPast, periods } = pool.query;
  if (!asksAboutPast || periods.length > 0) {
    markOutdated(newer);
    return asksAboutPast || newer.size === 0 ? [] : [lift("newer", newer)];
  }
  const older = await walk((from) => readSteps(ctx, search, from, "older"), pool, best, bring, 1);
  for (const [later, earlier] of older) {
    for (const candidate of earlier) if (!newer.has(candidate)) newer.set(candidate, [later]);
  }
  markOutdated(newer);
  return [trail("newer", newer), lift("older", older)];
}
