import { CairnError } from "@/lib/contract/errors";
import type { ToolOp } from "@/lib/contract/schemas/memory-tool";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { MemoryRow } from "@/lib/db/schema/memories";
import type { Fields } from "../rows/change";

/** Whether the key's tool policy holds these operations for review in this bank. Throws if it denies one. */
export function policyHolds({ actor, bank }: BankContext, ops: ToolOp[]): boolean {
  const policy = bank.kind === "user" || bank.kind === "session" ? actor.key?.tool_policy : undefined;
  const denied = ops.find((op) => policy?.[op] === "deny");
  if (denied)
    throw new CairnError(
      "forbidden",
      `This key may not ${denied} facts. Do not try again; tell the user instead.`,
    );
  return ops.some((op) => policy?.[op] === "review");
}

/** What a change amounts to in the memory tool's terms, so that no other route gets round the policy. A delete has no fields. */
export function opsOfChange(current: MemoryRow | null, fields: Fields): ToolOp[] {
  const sent = Object.entries(fields).filter(
    ([field, value]) => value !== undefined && field !== "key" && field !== "if_version",
  );
  if (!current) return ["record"];
  const expires = Boolean(fields.ttl_ms || fields.expires_at);
  if (current.is_archived && sent.length > 0) return expires ? ["record", "forget"] : ["record"];
  const drops = sent.length === 0 || fields.is_archived === true || expires;
  const edits = sent.some(([field]) => field !== "is_archived");
  return [...(drops ? (["forget"] as const) : []), ...(edits ? (["update"] as const) : [])];
}
