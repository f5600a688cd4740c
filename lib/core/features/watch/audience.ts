import { and, eq } from "drizzle-orm";
import type { Changed, ChangeKind } from "@/lib/contract/updates";
import { type Actor, can } from "@/lib/core/kernel/access/actor";
import { reachableBanks, roleIn } from "@/lib/core/kernel/access/bank-role";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { type Notice, NoticeSet } from "@/lib/core/kernel/context/notice-set";
import { passingDb } from "@/lib/core/kernel/request/passing";
import { anyOf } from "@/lib/db/by-bank";
import { banks } from "@/lib/db/schema/banks";

/** Past this many banks, an update names only the kinds. */
const MOST_BANKS_NAMED = 100;
const FOR_ADMINS: ChangeKind[] = ["keys", "accounts", "jobs", "server"];

function isAddressedTo(actor: Actor, { account, kind }: Notice): boolean {
  return account === actor.account?.id || (FOR_ADMINS.includes(kind) && can(actor, "admin"));
}

export async function canSeeBank(cairn: Cairn, actor: Actor, id: string): Promise<boolean> {
  const [found] = await passingDb(cairn)
    .select({ role: roleIn(actor) })
    .from(banks)
    .where(eq(banks.id, id));
  return Boolean(found?.role);
}

/** What the actor may hear of these notices. Other people's public banks are left out, since their ids are not listed. */
export async function changesFor(cairn: Cairn, actor: Actor, notices: Notice[]): Promise<Changed[]> {
  const named = [...new Set(notices.flatMap(({ bank }) => bank ?? []))];
  const readable =
    named.length === 0
      ? []
      : await passingDb(cairn)
          .select({ id: banks.id, parent: banks.parent_id })
          .from(banks)
          .where(and(anyOf(banks.id, named), reachableBanks(actor)));
  const parents = new Map(readable.map(({ id, parent }) => [id, parent]));

  const changes = new NoticeSet();
  for (const notice of notices) {
    const { kind, bank } = notice;
    if (!(bank ? parents.has(bank) : isAddressedTo(actor, notice))) continue;
    if (!bank || parents.size > MOST_BANKS_NAMED) changes.add({ kind });
    // A user's bank shows what happens in their sessions.
    else for (const id of [bank, parents.get(bank)]) if (id) changes.add({ kind, bank: id });
  }
  return changes.list();
}
