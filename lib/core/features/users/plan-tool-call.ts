import { and, desc, eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { ToolArguments } from "@/lib/contract/schemas/memory-tool";
import type { ToolOutcome } from "@/lib/contract/schemas/user";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { isInForce } from "@/lib/core/memory/rows/live";
import { findByKey, findMemories, visible } from "@/lib/core/memory/rows/lookup";
import type { Write } from "@/lib/core/memory/write/write";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { findRepeated, isCurrentFact, topicOf } from "./facts";
import { ambiguousId, hasId } from "./short-id";
import { gistOf, isWithin } from "./statements/gist";
import { readStatements } from "./statements/lookup";

const SUGGESTED_KEYS = 20;

export type ToolCall = ToolArguments & { is_sensitive?: boolean | null };

export type Plan =
  | { outcome: "unchanged"; current: MemoryRow }
  | { outcome: Exclude<ToolOutcome, "unchanged" | "held">; current?: MemoryRow; write: Write };

function invalid(message: string, ...fields: string[]): CairnError {
  return new CairnError("invalid_input", message, { fields });
}

/** Works out what a call would write. An empty key or id counts as absent, since models send "" for null. */
export async function planToolCall(ctx: BankContext, call: ToolCall): Promise<Plan> {
  if (call.op === "forget") {
    const current = await requireTarget(ctx, call);
    return { outcome: "forgotten", current, write: { key: current.key, is_archived: true } };
  }
  const { op, key, content, is_sensitive } = call;
  if (!content?.trim())
    throw invalid(`content is required to ${op} a fact, and must not be blank.`, "content");

  const current =
    op === "update"
      ? await requireTarget(ctx, call)
      : await (key ? findByKey(ctx, key) : findRepeated(ctx, content));
  const exists = current !== undefined && !current.is_archived;
  const repeats = exists && isInForce(current) && current.value === content && current.expires_at === null;
  if (repeats && (is_sensitive ?? current.is_sensitive) === current.is_sensitive)
    return { outcome: "unchanged", current };

  const write: Write = {
    key: current?.key ?? (key || undefined),
    value: content,
    is_sensitive: is_sensitive ?? undefined,
  };
  if (!exists) return { outcome: "recorded", write };
  return { outcome: op === "update" ? "updated" : "replaced", current, write };
}

async function requireTarget(ctx: BankContext, { op, scope, key, id }: ToolCall): Promise<MemoryRow> {
  if (!key && !id) throw invalid(`key or id is required to ${op} a fact.`, "key", "id");
  const named = id ? hasId(id) : eq(memories.key, key as string);
  const exact = await findMemories(ctx, and(named, isCurrentFact(ctx)));
  const found = exact.length === 0 && key && !id ? await statementsOn(ctx, key) : exact;
  if (found.length > 1) throw ambiguousId(found, id ? "id" : "key");
  const [target] = found;
  if (!target) {
    const wanted = id ? `id ${JSON.stringify(id.slice(0, 80))}` : `key ${JSON.stringify(key?.slice(0, 200))}`;
    const advice =
      op === "update" ? 'Use op "record" to store it as a new fact' : "It may be forgotten already";
    const other = scope === "user" ? "context" : "user";
    const message = `There is no fact with the ${wanted} in scope "${scope}". ${advice}, or try scope "${other}".`;
    throw new CairnError("not_found", `${message}${await keysInUse(ctx)}`, { missing: "memory" });
  }
  if (id && key && (topicOf(target) ?? key) !== key) {
    throw invalid(
      `key and id name different facts: that id has the key ${JSON.stringify(target.key)}. Send only one.`,
      "key",
      "id",
    );
  }
  return target;
}

/** A statement has no key, but a model that is asked to forget an address may well send the key `address`. */
async function statementsOn(ctx: BankContext, key: string): Promise<MemoryRow[]> {
  const topic = gistOf(key);
  return (await readStatements(ctx)).filter(({ gist }) => isWithin(topic, gist)).map(({ row }) => row);
}

async function keysInUse(ctx: BankContext): Promise<string> {
  const recent = await ctx.db
    .select({ id: memories.id, key: memories.key })
    .from(memories)
    .where(and(visible(ctx), isCurrentFact(ctx)))
    .orderBy(desc(memories.updated_at))
    .limit(SUGGESTED_KEYS);
  const keys = recent
    .flatMap((memory) => topicOf(memory) ?? [])
    .map((key) => JSON.stringify(key.slice(0, 80)));
  return keys.length === 0 ? "" : ` Keys in use: ${keys.join(", ")}.`;
}
