import { and, eq, type SQL, sql } from "drizzle-orm";
import type { ParsedInput } from "@/lib/contract/declare";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/mem0";
import type { Added } from "@/lib/contract/schemas/mem0";
import { ensureSessionBank, ensureUserBank, TO_WRITE } from "@/lib/core/features/users/banks";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { claimReceipt, findReceipt } from "@/lib/core/kernel/request/receipts";
import { screenCredentials } from "@/lib/core/memory/gate/screen";
import { findMemories, memoryColumns } from "@/lib/core/memory/rows/lookup";
import { writeMemories } from "@/lib/core/memory/write/write";
import { anyOf } from "@/lib/db/by-bank";
import { banks } from "@/lib/db/schema/banks";
import { receipts } from "@/lib/db/schema/documents";
import { events } from "@/lib/db/schema/events";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { type Inferred, inferTexts } from "./infer";
import { currentIn, findPlaces, type Place, USERLESS_BANK } from "./places";
import { labelColumn, labelTag, presenterFor, TEXT_COLUMN } from "./present";

type Request = ParsedInput<typeof contract.addMem0Memories>;

function checkIds({ user_id, agent_id, app_id, run_id }: Request): void {
  const ids = [user_id, agent_id, app_id, run_id];
  if (ids.every((id) => id === undefined))
    throw new CairnError(
      "invalid_input",
      "Say whose memory this is: give a user_id, agent_id, app_id or run_id.",
    );
  if (ids.includes("*"))
    throw new CairnError("invalid_input", "An id cannot be *, which in a filter means anyone.");
}

async function openPlace(ctx: Context, { user_id, run_id }: Request): Promise<BankContext> {
  if (user_id === undefined) return openBank(ctx, USERLESS_BANK, { ...TO_WRITE, create: true });
  const userCtx = await ensureUserBank(ctx, user_id);
  return run_id === undefined ? userCtx : ensureSessionBank(userCtx, run_id);
}

function hasSameIds(place: Place, { agent_id, app_id, run_id, metadata = {} }: Request): SQL | undefined {
  return and(
    sql`${labelColumn("agent")} is not distinct from ${agent_id ?? null}`,
    sql`${labelColumn("app")} is not distinct from ${app_id ?? null}`,
    place.user === null ? sql`${memories.run_id} is not distinct from ${run_id ?? null}` : undefined,
    sql`${memories.metadata} @> ${JSON.stringify(metadata)}::jsonb`,
  );
}

/**
 * Chat programs send the whole conversation again at each turn. What is stored already is no news, and nor is what
 * a memory said until it was corrected.
 */
async function withoutRepeats(
  ctx: BankContext,
  place: Place,
  request: Request,
  sent: string[],
): Promise<{ texts: string[]; repeated: MemoryRow[] }> {
  // A bank that redacts holds the earlier text in its redacted form.
  const byStored = new Map<string, string>();
  for (const value of sent) byStored.set((await screenCredentials(ctx, { value })).value, value);
  const stored = [...byStored.keys()];
  const saidBefore = sql<string[]>`array(select old.value #>> '{}' from memory_versions old
    where old.bank_id = ${ctx.bank.id} and old.memory_id = "memories"."id" and "memories"."is_locked"
      and ${anyOf(sql`old.value #>> '{}'`, stored)})`;
  const rows = await ctx.db
    .select({ ...memoryColumns, saidBefore })
    .from(memories)
    .where(
      and(
        currentIn(ctx, [place]),
        sql`(${anyOf(TEXT_COLUMN, stored)} or cardinality(${saidBefore}) > 0)`,
        hasSameIds(place, request),
      ),
    )
    .orderBy(memories.id);
  for (const row of rows) for (const text of [String(row.value), ...row.saidBefore]) byStored.delete(text);
  return { texts: [...byStored.values()], repeated: rows };
}

function asAdded(place: Place, rows: MemoryRow[], event: Added["event"]): Added[] {
  return rows
    .map(presenterFor([place]))
    .map((shown) => ({ ...shown, event, data: { memory: shown.memory } }));
}

export const addMem0Memories = implement(
  contract.addMem0Memories,
  async (base, request, inferred: Inferred) => {
    const { user_id, agent_id, app_id, run_id, metadata, timestamp, expires_at } = request;
    const ctx = await openPlace(base, request);
    const place = { ...ctx.bank, user: user_id ?? null };
    // A time or an expiry is news, even for the same words.
    const { texts, repeated } =
      request.infer && !timestamp && !expires_at
        ? await withoutRepeats(ctx, place, request, inferred.texts)
        : { texts: inferred.texts, repeated: [] };
    const fields = {
      tags: [
        ...(agent_id ? [labelTag("agent", agent_id)] : []),
        ...(app_id ? [labelTag("app", app_id)] : []),
      ],
      metadata,
      run_id,
      expires_at,
      ...(timestamp && { memory_at: timestamp, origin: { created_at: new Date(timestamp) } }),
    };
    const written = await writeMemories(
      ctx,
      texts.map((value) => ({ ...fields, value })),
      { hold: "review" },
    );
    await claimReceipt(ctx, ctx.requestId, null);
    const waiting = written.held.length > 0 ? ` ${written.held.length} wait for a person's review.` : "";
    return {
      event_id: ctx.requestId,
      message: inferred.message + waiting,
      results: [...asAdded(place, written.memories, "ADD"), ...asAdded(place, repeated, "NOOP")],
      held: written.held,
    };
  },
  {
    prepare(cairn, request) {
      checkIds(request);
      return inferTexts(cairn, request);
    },
  },
);

export const getMem0Event = implement(contract.getMem0Event, async (base, { id }) => {
  const [place] = await findPlaces(
    base,
    sql`exists (select from ${receipts} where ${receipts.bank_id} = ${banks.id} and ${receipts.id} = ${id})`,
  );
  const ctx = place && (await openBank(base, place.id, { access: "reader" }));
  const receipt = ctx && (await findReceipt(ctx, id));
  if (!place || !ctx || !receipt)
    throw new CairnError("not_found", `You have no event ${id}. Events are kept for 7 days.`);
  const added = sql`${memories.id} in (select ${events.memory_id} from ${events}
    where ${and(eq(events.bank_id, place.id), eq(events.at, receipt.created_at), eq(events.request_id, id))})`;
  const rows = await findMemories(ctx, and(currentIn(ctx, [place]), added));
  rows.sort((a, b) => (a.id < b.id ? -1 : 1));
  return { created_at: receipt.created_at.toISOString(), results: asAdded(place, rows, "ADD") };
});
