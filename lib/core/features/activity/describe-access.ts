import { z } from "zod";
import { ShareRole } from "@/lib/contract/schemas/bank";
import { Id } from "@/lib/contract/schemas/common";
import { can } from "@/lib/core/kernel/access/actor";
import type { Context } from "@/lib/core/kernel/context/context";
import { anyOf } from "@/lib/db/by-bank";
import { accounts } from "@/lib/db/schema/accounts";
import type { EventRow } from "@/lib/db/schema/events";

const Shared = z.object({ account_id: Id, role: ShareRole.nullish(), previous_role: ShareRole.nullish() });
const Updated = z.object({
  fields: z.array(z.string()),
  public: z.boolean().optional(),
  policy: z.string().optional(),
});

function describeUpdate({ fields, public: isPublic, policy }: z.infer<typeof Updated>): string {
  const changes: Record<string, string> = {
    public: isPublic ? "Made public: anyone with its id can read it." : "Made private.",
    name: "Renamed.",
    description: "Description changed.",
    credential_policy: `Credential policy set to ${policy}.`,
  };
  return fields.flatMap((field) => changes[field] ?? []).join(" ");
}

function describeShare({ role, previous_role }: z.infer<typeof Shared>, who: string): string {
  if (!role) return `No longer shared with ${who}.`;
  return previous_role
    ? `Shared with ${who} as a ${role}, in place of a ${previous_role}.`
    : `Shared with ${who} as a ${role}.`;
}

/**
 * Says in words what events did to a bank's settings and to who can read it. Only the owner may list whom a bank is
 * shared with, so anyone else is told no name but their own.
 */
export async function readDescriptions(
  ctx: Context,
  events: EventRow[],
): Promise<(event: EventRow, isOwner: boolean) => string | null> {
  const shareOf = ({ kind, detail }: EventRow): z.infer<typeof Shared> | undefined =>
    kind === "bank.shared" || kind === "bank.unshared" ? Shared.safeParse(detail).data : undefined;
  const ids = events.flatMap((event) => shareOf(event)?.account_id ?? []);
  const people =
    ids.length > 0
      ? await ctx.db
          .select({ id: accounts.id, name: accounts.name, email: accounts.email })
          .from(accounts)
          .where(anyOf(accounts.id, ids))
      : [];

  return (event, isOwner) => {
    const update = event.kind === "bank.updated" && Updated.safeParse(event.detail).data;
    if (update) return describeUpdate(update) || null;
    const share = shareOf(event);
    if (!share) return null;
    const mayKnow = (isOwner && can(ctx.actor, "bank:manage")) || share.account_id === ctx.actor.account?.id;
    const person = people.find(({ id }) => mayKnow && id === share.account_id);
    if (!person) return describeShare(share, "another account");
    return describeShare(
      share,
      person.name && person.name !== person.email ? `${person.name} (${person.email})` : person.email,
    );
  };
}
