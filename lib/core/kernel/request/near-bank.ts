import { and, desc, isNull, sql } from "drizzle-orm";
import { CAPTURE_PREFIX } from "@/lib/contract/capture";
import { isUuid } from "@/lib/contract/schemas/common";
import { banks } from "@/lib/db/schema/banks";
import { reachableBanks, userBankName } from "../access/bank-role";
import type { Context } from "../context/context";
import { isMistyped } from "../text/mistyped-name";
import { lookUpBanks } from "./passing";

const MOST_COMPARED = 500;
/** The rest of such a name says who a person is, and `ada` is not `adam`. */
const NAMES_A_PERSON = [userBankName(""), CAPTURE_PREFIX];

export interface NearBank {
  /** What to send in place of the name. */
  ref: string;
  /** A sentence that asks whether it was meant. */
  question: string;
}

/** The bank within the actor's reach that they probably meant by a name that none of their own has. */
export async function findNearBank(ctx: Context, name: string): Promise<NearBank | undefined> {
  const { account } = ctx.actor;
  if (!account || isUuid(name) || NAMES_A_PERSON.some((start) => name.startsWith(start))) return undefined;
  const withKind = `project-${name}`;
  // Names with other numbers are left out here, since an account can have a bank for each of thousands of runs.
  const isAlike = sql`(${banks.name} = ${withKind} or (abs(length(${banks.name}) - ${[...name].length}) <= 3
    and regexp_replace(${banks.name}, '[^0-9]', '', 'g') = ${name.replace(/\D/g, "")}))`;
  const isNear = (bank: { name: string }): boolean => bank.name === withKind || isMistyped(name, bank.name);
  const alike = await lookUpBanks(ctx, async () => {
    const rows = await ctx.db
      .select({ id: banks.id, parent_id: banks.parent_id, name: banks.name, owner_id: banks.owner_id })
      .from(banks)
      .where(and(reachableBanks(ctx.actor), isNull(banks.parent_id), isAlike))
      .orderBy(desc(banks.created_at), banks.id)
      .limit(MOST_COMPARED);
    // A read waits for any long change to a bank that it has looked up, so it gives back no more than it needs.
    return rows.filter((bank) => bank.name === name || isNear(bank));
  });
  // Another request may have just created the name itself.
  if (alike.some((bank) => bank.name === name && bank.owner_id === account.id)) return undefined;
  const near = alike.find(isNear);
  if (!near) return undefined;
  const quoted = JSON.stringify(near.name);
  return near.owner_id === account.id
    ? { ref: near.name, question: `Did you mean ${quoted}?` }
    : {
        ref: near.id,
        question: `Did you mean ${quoted}, which is shared with you and goes by its id ${near.id}?`,
      };
}
