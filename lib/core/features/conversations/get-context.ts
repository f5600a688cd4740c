import { type SQL, sql } from "drizzle-orm";
import { DateTime } from "luxon";
import * as contract from "@/lib/contract/conversations";
import type { ParsedInput } from "@/lib/contract/declare";
import { isWorthTelling, outdatedMark, packBlock } from "@/lib/contract/memory-block";
import { RecallRequest, type RecallResult } from "@/lib/contract/schemas/recall";
import { filterForRecall, isTaskTag } from "@/lib/contract/task-tags";
import { cutToBytes } from "@/lib/contract/utf8";
import type { Context } from "@/lib/core/kernel/context/context";
import { recordRecall } from "@/lib/core/kernel/metrics";
import { implement } from "@/lib/core/kernel/request/implement";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { assembleRecall } from "@/lib/core/recall/assemble";
import type { SearchedBank } from "@/lib/core/recall/search/search";
import { writeTrace } from "@/lib/core/recall/traces/write-trace";
import { guidance, loadOpening } from "./opening";
import { loadRecap, readRecap } from "./recap";
import { isSameHabit, isSmallTalk } from "./small-talk";
import { cleanText, conversationDocument } from "./turn-text";

type Input = ParsedInput<typeof contract.getConversationContext>;

/** In bytes. Clients put at most 10,000 characters of a hook's text before the model. */
const ROOM = { opening: 9000, recap: 7000, prompt: 4000 };
const MOST = { saved: 8, turns: 3 };
const LONGEST_QUERY = 4000;
/** A turn holds both a question and its answer, so those around it have no say. */
const BY_ITSELF = { neighbours: false, document: false, answer: false };

interface Found {
  relevant: RecallResult[];
  leftOut: RecallResult[];
  notes: string[];
}

const NOTHING: Found = { relevant: [], leftOut: [], notes: [] };

const tokenOf = ({ id, version }: { id: string; version: number }): string => `${id}@${version}`;

function dayOf({ memory_at }: RecallResult, zone = "utc"): string | undefined {
  return DateTime.fromISO(memory_at, { zone }).toISODate() ?? undefined;
}

/** Each bank is ranked alone, so that a turn which quotes the prompt cannot make a lesson look weak or repeated. */
async function findRelevant(
  ctx: Context,
  searched: SearchedBank,
  asked: object,
  where?: SQL,
): Promise<Found> {
  const request = RecallRequest.parse({ ...asked, banks: [searched.bank.id] });
  const { reply, leftOut, ranking } = await assembleRecall(ctx, request, { banks: [searched], where });
  return {
    relevant: reply.results.filter(isWorthTelling),
    leftOut: [...reply.results.filter((result) => !isWorthTelling(result)), ...leftOut],
    notes: ranking.notes,
  };
}

/** The turns that the model cannot see for itself. */
function outOfSight({ conversation, compacted_at }: Input): SQL {
  const compacted = new Date(compacted_at ?? 0).toISOString();
  return sql`(memories.document_id is distinct from ${conversationDocument(conversation)} or memories.memory_at < ${compacted})`;
}

export const getConversationContext = implement(
  contract.getConversationContext,
  async (ctx, input) => {
    const startedAt = performance.now();
    const branchTags = input.branch ? [`branch:${input.branch}`].filter(isTaskTag) : [];
    // Whatever its name, a repository's bank follows the rules of a project's.
    const project = {
      bank: ctx.bank,
      tags: filterForRecall("project", { configured: branchTags, tool: [] }),
    };
    const capture = input.capture_bank
      ? (await findBank(ctx, input.capture_bank, { access: "reader" }))?.bank
      : undefined;
    const query = cutToBytes(cleanText(input.prompt, LONGEST_QUERY), ctx.cairn.settings.limits.queryBytes);
    const asked = { query, time_zone: input.time_zone };
    const searches = !isSmallTalk(query);
    const recap = capture && readRecap(query, ctx.now, input.time_zone);

    const [opening, saved, turns, recapped] = await Promise.all([
      input.opening ? loadOpening(ctx, project) : { primers: [], rows: [] },
      searches ? findRelevant(ctx, project, asked) : NOTHING,
      searches && capture && !recap
        ? findRelevant(ctx, { bank: capture }, { ...asked, signals: BY_ITSELF }, outOfSight(input))
        : NOTHING,
      recap ? loadRecap(ctx, capture, recap, outOfSight(input)) : [],
    ]);
    const given = new Set(input.given);
    const isNew = (result: RecallResult): boolean => !given.has(tokenOf(result));
    const telling = turns.relevant.filter(({ text }) => !isSameHabit(query, text));
    const relevant = [...saved.relevant.slice(0, MOST.saved), ...telling.slice(0, MOST.turns)];
    const standing = opening.rows.filter((row) => !relevant.some(({ id }) => id === row.id));
    const rows = [...[...relevant, ...standing].filter(isNew), ...recapped];
    const maxTokens = input.opening ? ROOM.opening : recap ? ROOM.recap : ROOM.prompt;
    const packed = packBlock(
      opening.primers,
      rows.map((row) => ({
        ...row,
        ...outdatedMark(row),
        date: dayOf(row, input.time_zone),
      })),
      { maxTokens },
    );

    const placed = rows.map((row, index) => ({ ...row, outcome: packed.rows[index] ?? "cut" }));
    const delivered = placed.filter(({ outcome }) => outcome !== "cut");
    const notes = [...new Set([...saved.notes, ...turns.notes])];
    const trace_id = await writeTrace(ctx, {
      kind: "conversation",
      runId: input.conversation,
      banks: capture && capture.id !== ctx.bank.id ? [ctx.bank, capture] : [ctx.bank],
      // A trace's query is shown only to someone who can read all its banks, so the capture bank keeps it private.
      query: capture && query ? query : undefined,
      request: { tags: branchTags, max_tokens: maxTokens },
      primers: opening.primers.map((primer, index) => ({
        ...primer,
        outcome: packed.primers[index] ?? "cut",
      })),
      delivered,
      leftOut: [
        ...placed.filter(({ outcome }) => outcome === "cut"),
        ...relevant.filter((row) => !isNew(row)).map((row) => ({ ...row, outcome: "repeated" as const })),
        ...saved.relevant.slice(MOST.saved).map((row) => ({ ...row, outcome: "over_limit" as const })),
        ...saved.leftOut.slice(0, MOST.saved),
      ],
      block: packed.block,
      notes,
      startedAt,
    });
    const tokens = Buffer.byteLength(packed.block);
    recordRecall(ctx.cairn, { empty: delivered.length === 0, degraded: notes.length > 0, tokens });
    return {
      context: [packed.block, input.opening && guidance(branchTags[0])].filter(Boolean).join("\n\n"),
      // A turn that was only summed up can still be given whole.
      given: delivered.filter((row) => !recapped.some(({ id }) => id === row.id)).map(tokenOf),
      trace_id,
    };
  },
  { ignoresTraces: true },
);
