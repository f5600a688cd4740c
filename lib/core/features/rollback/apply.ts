import { type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { MAX_BATCH } from "@/lib/contract/schemas/memory";
import { loadContents, versionsIn } from "@/lib/core/features/activity/contents";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { screenCredentials } from "@/lib/core/memory/gate/screen";
import { type Change, type Fields, revisedMemory } from "@/lib/core/memory/rows/change";
import { applyChanges } from "@/lib/core/memory/write/apply-changes";
import { labelFields } from "@/lib/core/memory/write/event-labels";
import type { Revision } from "@/lib/core/memory/write/write";
import { RESTORED_SETTINGS } from "./judge";
import type { Undo } from "./plan";

async function revisionsFor(ctx: BankContext, undos: Undo[]): Promise<Revision[]> {
  const contentsOf = await loadContents(
    ctx,
    undos.flatMap(({ current, target }) =>
      target.version === current.version ? [] : versionsIn(ctx.bank.id, current.id, [target]),
    ),
  );
  return undos.map(({ current, target }) => {
    const settings: Fields = {
      ...Object.fromEntries(RESTORED_SETTINGS.map((name) => [name, target[name]])),
      ...(target.labels && labelFields(target.labels)),
      status: target.status,
    };
    const earlier = contentsOf(current.id, target.version, ctx.bank.id);
    if (!earlier) return { current, fields: settings };
    const { version: _version, author: _author, written_at: _written, ...contents } = earlier;
    return { current, fields: { ...contents, ...settings } };
  });
}

/** A bank's policy may refuse an old version. The caller sent no list of memories, so the refusal names the key. */
async function screened(ctx: BankContext, { current, fields }: Revision): Promise<Fields> {
  try {
    return await screenCredentials(ctx, fields);
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    const message = `Nothing was rolled back, as ${JSON.stringify(current.key)} cannot be restored. ${error.message}`;
    throw new CairnError(error.code, message, error.details);
  }
}

/**
 * The tasks whose own status, or a subtask's, someone else has changed since the first selected change. Only their
 * status is worked out again. Any other parent goes back to just what it was, which a person may have chosen.
 */
async function parentsStirredSince(ctx: BankContext, selected: SQL): Promise<Set<string>> {
  const { rows } = await ctx.db.execute<{ key: string }>(sql`
    select unnest(array[task.key, task.parent_key]) as key from (
      select distinct memory_id from events
      where bank_id = ${ctx.bank.id} and (${selected}) is not true
        and id > (select min(id) from events where bank_id = ${ctx.bank.id} and ${selected})
        and before ->> 'status' is distinct from after ->> 'status'
    ) as stirred cross join lateral (
      select key, parent_key from memories where bank_id = ${ctx.bank.id} and id = stirred.memory_id limit 1
    ) as task`);
  return new Set(rows.map(({ key }) => key));
}

/** Writes each target as a new change, so that nothing is lost and the rollback can be rolled back. */
export async function applyUndos(ctx: BankContext, undos: Undo[], selected: SQL): Promise<void> {
  const hasTasks = undos.some(({ current, target }) => current.status ?? target.status);
  const stirred = hasTasks ? await parentsStirredSince(ctx, selected) : new Set();
  const undo = { settlesParent: (key: string) => stirred.has(key) };

  const changes: Change[] = [];
  for (let start = 0; start < undos.length; start += MAX_BATCH) {
    for (const revision of await revisionsFor(ctx, undos.slice(start, start + MAX_BATCH))) {
      const after = revisedMemory(ctx, revision.current, await screened(ctx, revision));
      if (after !== revision.current) changes.push({ before: revision.current, after, undo });
    }
  }
  // In one call, so that tasks and notes settle once, after every memory is back. The plan has checked locks.
  await applyChanges(ctx, changes);
}
