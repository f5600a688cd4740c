// "What did we do last week?" names no subject to search for. It is answered with the turns of that time.
import { and, between, desc, or, type SQL, sql } from "drizzle-orm";
import type { RecallResult } from "@/lib/contract/schemas/recall";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { datesIn, type Period } from "@/lib/core/kernel/text/dates";
import { eligibleIn, type Search } from "@/lib/core/recall/search/search";
import { memories } from "@/lib/db/schema/memories";
import { asResult, pickedColumns } from "./pick";
import { wordsOf } from "./small-talk";
import { ANSWERED, shorten } from "./turn-text";

const LONGEST_QUESTION = 200;
const MOST = { inPeriod: 12, latest: 4, read: 200 };
const SHOWN = { prompt: 140, answer: 280 };
/** A shorter turn is small talk. */
const SHORTEST_TURN = 60;

const ASKS =
  /\b(?:what (?:did|have|had|were|was) (?:we|i|you)|what (?:we|i) (?:did|worked)|what happened|where (?:did|were|was) (?:we|i)|where we left|recap|summari[sz]e|summary)\b/i;
const SAYS_EARLIER = /\b(?:last|previous|earlier|recently|lately|where|what (?:did|have|were) we)\b/i;
const NO_SUBJECT = new Set(
  `a about again all and are been before can change changed chat conversation conversations could did discuss discussed do
  doing done during earlier else finish finished from get give got had happened have here hey hi i in it last lately leave
  left me my of off ok okay on our over pick please previous project recap recently remind repo repository session sessions
  so summarise summarize summary talk talked tell that the this time to together up us was we were what where work worked
  working you`.split(/\s+/),
);

/** The periods that a prompt asks to have summed up. An empty list means the latest work. */
export function readRecap(prompt: string, now: Date, timeZone?: string): Period[] | undefined {
  if (prompt.length > LONGEST_QUESTION || !ASKS.test(prompt)) return undefined;
  const mentions = datesIn(prompt, now, timeZone);
  const ofDates = new Set(mentions.flatMap(({ phrase }) => wordsOf(phrase)));
  if (!wordsOf(prompt).every((word) => NO_SUBJECT.has(word) || ofDates.has(word) || /^\d+$/.test(word)))
    return undefined;
  return mentions.length > 0 || SAYS_EARLIER.test(prompt)
    ? mentions.flatMap(({ periods }) => periods)
    : undefined;
}

function inBrief(turn: string): string {
  const [prompt = "", answer] = turn.replace(/\s+/g, " ").split(ANSWERED);
  return shorten(prompt, SHOWN.prompt) + (answer ? ANSWERED + shorten(answer, SHOWN.answer) : "");
}

/** Latest first. Of a busy period, each conversation gets a place before any gets a second. */
export async function loadRecap(
  ctx: Context,
  bank: OpenedBank,
  periods: Period[],
  where: SQL,
): Promise<RecallResult[]> {
  const inPeriods = periods.map(({ start, end }) =>
    between(memories.memory_at, new Date(Math.max(0, start)), new Date(Math.min(end, ctx.now.getTime()))),
  );
  const search: Search = { banks: [{ bank }], query: "", budget: "low", limit: MOST.read, where };
  const turns = await ctx.db
    .select(pickedColumns(3000))
    .from(memories)
    .where(
      and(
        eligibleIn(search, { bank }, ctx.now),
        or(...inPeriods),
        sql`length(${memories.value} #>> '{}') >= ${SHORTEST_TURN}`,
      ),
    )
    .orderBy(desc(memories.memory_at), desc(memories.id))
    .limit(periods.length > 0 ? MOST.read : MOST.latest);

  const placeOf = (turn: (typeof turns)[number]): number =>
    turns.filter(
      ({ document_id, memory_at }) => document_id === turn.document_id && memory_at < turn.memory_at,
    ).length;
  const chosen = new Set(
    turns
      .map((turn) => ({ turn, place: placeOf(turn) }))
      .sort((a, b) => a.place - b.place)
      .slice(0, MOST.inPeriod)
      .map(({ turn }) => turn),
  );
  return turns
    .filter((turn) => chosen.has(turn))
    .map((turn) => asResult(bank, { ...turn, text: inBrief(turn.text) }));
}
