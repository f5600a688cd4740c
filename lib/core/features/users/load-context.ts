import { and, asc, desc, eq, lte, sql } from "drizzle-orm";
import type { FactScope } from "@/lib/contract/schemas/memory-tool";
import type { Fact, LeftOut } from "@/lib/contract/schemas/user";
import * as contract from "@/lib/contract/users";
import { can, requirePermission } from "@/lib/core/kernel/access/actor";
import { userBankName } from "@/lib/core/kernel/access/bank-role";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { mayCreateBank } from "@/lib/core/kernel/request/open-bank";
import { digestOf, SAID_DIGEST } from "@/lib/core/memory/rows/statements";
import { memories } from "@/lib/db/schema/memories";
import { findSessionBank, findUserBank, findUserToShow, userNotFound } from "./banks";
import { oldestFirst, packFacts } from "./context-block";
import { isCurrentFact, toFact } from "./facts";
import { byImportance, findRelevant, type Relevance } from "./importance";
import { recordLoad } from "./record-load";

const MAX_FACTS = 2_000;
const MAX_BYTES = 8 * 1024 * 1024;

interface LoadedFact extends Fact {
  scope: FactScope;
  bank_id: string;
  version: number;
  priority: number;
  is_statement: boolean;
}

interface Loaded {
  facts: LoadedFact[];
  /** How many facts the block may show, whether or not they were read. */
  showable: number;
  truncated: boolean;
}

export const loadContext = implement(
  contract.loadContext,
  async (ctx, { user, session, query, max_tokens, include_sensitive, preview }, relevant: Relevance) => {
    const startedAt = performance.now();
    if (include_sensitive) requirePermission(ctx.actor, "memory:sensitive");
    // The locks give one state of both banks, and keep a trace from being written into a session as it is deleted.
    const need = { access: "reader", lock: !preview } as const;
    const userCtx = await (preview ? findUserToShow(ctx, user) : findUserBank(ctx, user, need));
    if (!userCtx) {
      if (!mayCreateBank(ctx.actor, userBankName(user))) throw userNotFound(user);
      // Someone's first conversation starts with nothing remembered.
      return {
        user_memory: [],
        context_memory: [],
        block: "",
        left_out: [],
        truncated: false,
        trace_id: null,
      };
    }
    const sessionCtx = session === undefined ? null : await findSessionBank(userCtx, session, need);

    const wanted = { user, include_sensitive, relevant: relevant.ids };
    const ofUser = await readFacts(userCtx, "user", wanted);
    const ofSession: Loaded = sessionCtx
      ? await readFacts(sessionCtx, "context", wanted)
      : { facts: [], showable: 0, truncated: false };
    const all = [...ofUser.facts, ...ofSession.facts].sort(oldestFirst);
    const isAllowed = (fact: Fact): boolean => include_sensitive || !fact.is_sensitive;
    const { block, included } = packFacts(
      byImportance(all.filter(isAllowed), relevant.ids),
      ofUser.showable + ofSession.showable,
      max_tokens,
    );
    const leftOut = all
      .filter(({ id }) => !included.has(id))
      .map(
        (fact): LeftOut => ({
          id: fact.id,
          scope: fact.scope,
          reason: isAllowed(fact) ? "budget" : "sensitive",
        }),
      );

    const request = { max_tokens, include_sensitive };
    const trace_id = preview
      ? null
      : await recordLoad({
          userCtx,
          sessionCtx,
          facts: all,
          leftOut,
          block,
          query,
          notes: relevant.notes,
          request,
          startedAt,
        });
    const listed = (facts: LoadedFact[]): (Fact & { in_block: boolean })[] =>
      facts
        .filter(isAllowed)
        .map(
          ({
            scope: _scope,
            bank_id: _bank,
            version: _version,
            priority: _priority,
            is_statement: _isStatement,
            ...fact
          }) => ({
            ...fact,
            in_block: included.has(fact.id),
          }),
        );
    for (const note of relevant.notes) ctx.warn?.(note);
    return {
      user_memory: listed(ofUser.facts),
      context_memory: listed(ofSession.facts),
      block,
      left_out: leftOut.filter(({ reason }) => reason === "budget" || can(ctx.actor, "memory:sensitive")),
      truncated: ofUser.truncated || ofSession.truncated,
      trace_id,
      ...(session !== undefined &&
        !sessionCtx && { warnings: ["This user has no such session, so there is no context memory."] }),
    };
  },
  { transaction: "atomic", prepare: (cairn, input, actor) => findRelevant(cairn, actor, input) },
);

/** As many facts as a reply lists, oldest first. Of more than that, it reads the most important. */
async function readFacts(
  ctx: BankContext,
  scope: FactScope,
  { user, include_sensitive, relevant }: { user: string; include_sensitive: boolean; relevant: string[] },
): Promise<Loaded> {
  const { id, key, value, version, priority, is_locked, is_sensitive, created_at, updated_at } = memories;
  const isShowable = sql`(${include_sensitive}::boolean or not ${is_sensitive})`;
  const isRelevant = sql`(${id} = any(${sql.param(relevant)}::uuid[]))`;
  const order = sql.join([isShowable, is_locked, isRelevant, priority, updated_at, id].map(desc), sql`, `);
  const bytesBefore = sql<number>`sum(octet_length(${memories.search_text})) over (order by ${order}) - octet_length(${memories.search_text})`;
  const current = ctx.db
    .select({
      id,
      key,
      value,
      version,
      priority,
      is_locked,
      is_sensitive,
      created_at,
      updated_at,
      said_digest: SAID_DIGEST.as("said_digest"),
      bytes_before: bytesBefore.as("bytes_before"),
      total: sql<number>`(count(*) over ())::int`.as("total"),
      showable: sql<number>`(count(*) filter (where ${isShowable}) over ())::int`.as("showable"),
    })
    .from(memories)
    .where(and(eq(memories.bank_id, ctx.bank.id), isCurrentFact(ctx)))
    .as("current");
  const rows = await ctx.db
    .select()
    .from(current)
    .where(lte(current.bytes_before, MAX_BYTES))
    .orderBy(asc(current.bytes_before))
    .limit(MAX_FACTS);
  return {
    facts: rows
      .map((row) => ({
        ...toFact(row, user, ctx.bank.session_name),
        scope,
        bank_id: ctx.bank.id,
        version: row.version,
        priority: row.priority,
        is_statement: row.said_digest !== null && row.said_digest === digestOf(row.value),
      }))
      .sort(oldestFirst),
    showable: rows[0]?.showable ?? 0,
    truncated: rows.length < (rows[0]?.total ?? 0),
  };
}
