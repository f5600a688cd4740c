import { v5 as uuidv5 } from "uuid";
import type { Output } from "@/lib/contract/declare";
import { CairnError } from "@/lib/contract/errors";
import type * as contract from "@/lib/contract/recall";
import { MAX_TAGS } from "@/lib/contract/schemas/memory";
import { runDocumentId } from "@/lib/contract/task-digest";
import { type TaskTags, tagsForWrite } from "@/lib/contract/task-tags";
import { extractFromRunLater } from "@/lib/core/features/extraction/extract-facts";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { openBanksForWriting } from "@/lib/core/kernel/request/open-bank";
import { isExpired } from "@/lib/core/memory/rows/live";
import { probeMemories } from "@/lib/core/memory/rows/lookup";
import { probe } from "@/lib/core/memory/rows/probe";
import { archivingOf } from "@/lib/core/memory/write/archiving";
import { type Write, type Written, writeMemories } from "@/lib/core/memory/write/write";
import type { MemoryRow } from "@/lib/db/schema/memories";

const KEY_NAMESPACE = "6f1d5c0e-3b7a-4c52-9a41-0c8e2d7b5f93";

type Saved = Output<typeof contract.retain>;

export interface Append {
  banks: string[];
  text: string;
  tags: TaskTags;
  automaticTags?: string[];
  /** Free tags, which the rules for a task's tags do not cover. */
  topics?: string[];
  runId?: string;
  node?: string;
  iteration: number;
  context: string;
  idempotencyKey?: string;
  replaces?: string[];
  /** Whether sending the same again is a retry, rather than a second thing to remember. */
  isRepeatable: boolean;
}

export type Stored = Pick<Written, "memories" | "held">;
/** Stores one bank's memory. */
export type Store = (ctx: BankContext, write: Write) => Promise<Stored>;

export const storeAsItIs: Store = (ctx, write) => writeMemories(ctx, [write], { hold: "review" });

/** Adds one memory to the run's document in each bank, with its own tags. All the banks are written, or none. */
export async function appendToRun(ctx: Context, append: Append, store: Store = storeAsItIs): Promise<Saved> {
  const opened = await openBanksForWriting(ctx, append.banks);
  const result: Saved = {
    saved: append.text !== "",
    banks: opened.map(({ bank }) => bank.name),
    memories: [],
    held: [],
  };
  for (const bankCtx of opened) {
    const tags = tagsForWrite(bankCtx.bank.kind, append.tags, append.automaticTags);
    const write = toWrite(append, withTopics(tags, append.topics));
    if (append.text === "") continue;
    const earlier = await findEarlier(bankCtx, write.key);
    const written = earlier ? { memories: [earlier], held: [] } : await store(bankCtx, write);
    result.memories.push(...written.memories.map(({ id, key }) => ({ id, key, bank: bankCtx.bank.name })));
    result.held.push(...written.held);
    if (append.runId && !earlier) await extractFromRunLater(bankCtx, append.runId);
  }
  return { ...result, saved: result.saved && result.held.length === 0 };
}

function withTopics(tags: string[], topics: string[] = []): string[] {
  if (tags.length + topics.length <= MAX_TAGS) return [...topics, ...tags];
  throw new CairnError("invalid_input", `tags: use at most ${MAX_TAGS - tags.length} topics.`, {
    fields: ["tags"],
  });
}

function toWrite(
  { text, runId, node, iteration, context, idempotencyKey, replaces = [], isRepeatable }: Append,
  tags: string[],
): Write {
  const metadata = {
    context,
    iteration: String(iteration),
    ...(runId && { session: runId, run: runId }),
    ...(node && { node }),
    ...(idempotencyKey && { idempotency_key: idempotencyKey }),
  };
  const identity = JSON.stringify([
    runId,
    node,
    iteration,
    idempotencyKey,
    tags.toSorted(),
    text,
    ...replaces,
  ]);
  return {
    key: isRepeatable ? uuidv5(Buffer.from(identity), KEY_NAMESPACE) : undefined,
    value: text,
    is_archived: false,
    tags,
    metadata,
    ...(runId && { run_id: runId, document_id: runDocumentId(runId) }),
    source_task_id: node,
  };
}

/**
 * What the same call stored before. A retry must not undo what someone has since edited or chosen to archive, but
 * after an expiry, a delete or a rollback it is a new write.
 */
async function findEarlier(ctx: BankContext, key: string | undefined): Promise<MemoryRow | undefined> {
  const [found] = key === undefined ? [] : await probeMemories(ctx, probe(ctx, "key", [key]));
  if (!found || isExpired(found, ctx.now)) return undefined;
  const archiving = await archivingOf(ctx, found.is_archived ? [found] : []);
  return archiving.get(found.id) === "removed" ? undefined : found;
}
