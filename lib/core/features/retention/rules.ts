import { eq, type SQL, sql } from "drizzle-orm";
import { DEFAULT_RULES, RetentionRules, type RetentionSettings } from "@/lib/contract/schemas/retention";
import type { BankContext, Db } from "@/lib/core/kernel/context/context";
import { accountRetention, bankRetention } from "@/lib/db/schema/retention";

const ROOT_ID = sql`coalesce(banks.parent_id, banks.id)`;
const HAS_NO_RULES = sql`${ROOT_ID} not in (select bank_id from bank_retention)`;

/** Rules saved before a rule was added lack it, and get its default. */
function complete(stored: unknown): RetentionRules {
  return RetentionRules.strip().parse(stored);
}

export async function accountRules(db: Db, accountId: string): Promise<RetentionSettings> {
  const [row] = await db.select().from(accountRetention).where(eq(accountRetention.account_id, accountId));
  return row
    ? { rules: complete(row.rules), source: "account" }
    : { rules: DEFAULT_RULES, source: "default" };
}

/** A bank's own rules replace its owner's default whole. A session follows its user. */
export async function rulesInForce({ db, bank }: BankContext): Promise<RetentionSettings> {
  const [row] = await db
    .select()
    .from(bankRetention)
    .where(eq(bankRetention.bank_id, bank.parent_id ?? bank.id));
  return row
    ? { rules: complete(row.rules), source: bank.parent_id ? "user" : "bank" }
    : accountRules(db, bank.owner_id);
}

/** The ids of an account's banks that have no rules of their own, with their sessions. */
export function banksOnDefault(accountId: string): SQL {
  return sql`select id from banks where owner_id = ${accountId} and ${HAS_NO_RULES}`;
}

/** Each distinct set of rules in the instance, with a query for the ids of the banks that it governs. */
export async function allRuleSets(db: Db): Promise<{ rules: RetentionRules; bankIds: SQL }[]> {
  const { rows } = await db.execute<{ rules: unknown }>(
    sql`select rules from bank_retention union select rules from account_retention union select '{}'::jsonb`,
  );
  return rows.map(({ rules }) => {
    const json = sql`${JSON.stringify(rules)}::jsonb`;
    const inheriting = sql`select id from accounts left join account_retention on account_id = id where coalesce(rules, '{}') = ${json}`;
    const bankIds = sql`select id from banks
      where ${ROOT_ID} in (select bank_id from bank_retention where rules = ${json}) or (${HAS_NO_RULES} and owner_id in (${inheriting}))`;
    return { rules: complete(rules), bankIds };
  });
}

/** The ids of a bank and of its sessions' banks. */
export function withSessions(bankId: string): SQL {
  return sql`select id from banks where id = ${bankId} or parent_id = ${bankId}`;
}
