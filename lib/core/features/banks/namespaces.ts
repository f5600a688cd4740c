import { and, eq, isNull, like, or, type SQL } from "drizzle-orm";
import {
  bankOfNamespace,
  formatNamespace,
  NamespaceKind,
  namespaceOfBank,
} from "@/lib/contract/schemas/store";
import { accountOf } from "@/lib/core/kernel/access/actor";
import { reachableBanks } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { banks } from "@/lib/db/schema/banks";

/** Rows of `banks` that are the actor's own namespaces. A bank shared with them goes by its id, so it is none. */
export function ownNamespaces(
  ctx: Context,
  kinds: readonly NamespaceKind[] = NamespaceKind.options,
): SQL | undefined {
  return and(
    eq(banks.owner_id, accountOf(ctx.actor).id),
    isNull(banks.parent_id),
    or(...kinds.map((kind) => like(banks.name, bankOfNamespace({ kind, id: "%" })))),
    reachableBanks(ctx.actor),
  );
}

export function namespaceText(bankName: string): string | null {
  const namespace = namespaceOfBank(bankName);
  return namespace ? formatNamespace(namespace) : null;
}
