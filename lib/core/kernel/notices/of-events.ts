import type { ChangeKind } from "@/lib/contract/updates";
import type { Context, PendingEvent } from "../context/context";

/** By the first word of an event's kind. Any other event of a bank is about its memories. */
const KINDS: Record<string, ChangeKind> = {
  proposal: "proposals",
  finding: "findings",
  bank: "settings",
  retention: "settings",
  key: "keys",
  account: "accounts",
};

/** Whatever records an event thereby tells open dashboards of it. */
export function noticeEvent(ctx: Context, { bank_id, kind = ctx.operation, detail }: PendingEvent): void {
  const changed = KINDS[kind.slice(0, kind.indexOf("."))];
  if (bank_id) {
    ctx.notices.add({ kind: changed ?? "memories", bank: bank_id });
    return;
  }
  const account = typeof detail?.account_id === "string" ? detail.account_id : ctx.actor.account?.id;
  ctx.notices.add({ kind: changed ?? "settings", account });
}
