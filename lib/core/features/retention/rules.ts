import { eq, type SQL, sql } from "drizzle-orm";
import { DEFAULT_RULES, RetentionRules, type RetentionSettings } from "@/lib/contract/schemas/retention";
import type { BankContext, Db } from "@/lib/core/kernel/context/context";
import { accountRetention, bankRetention } from "@/lib/db/schema/retention";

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
  return sql`select id from banks where owner_id = ${accountId}
    and not exists (select from bank_retention own where own.bank_id = coalesce(banks.parent_id, banks.id))`;
}

/** Each distinct set of rules in the instance, with a query for the ids of the banks that it governs. */
export async function allRuleSets(db: Db): Promise<{ rules: RetentionRules; bankIds: SQL }[]> {
  const { rows } = await db.execute<{ rules: unknown }>(
    sql`select rules from bank_retention union select rules from account_retention union select '{}'::jsonb`,
  );
  return rows.map(({ rules }) => ({
    rules: complete(rules),
    bankIds: sql`select banks.id from banks
      left join bank_retention own on own.bank_id = coalesce(banks.parent_id, banks.id)
      left join account_retention inherited on inherited.account_id = banks.owner_id
      where coalesce(own.rules, inherited.rules, '{}') = ${JSON.stringify(rules)}::jsonb`,
  }));
}

/** The ids of a bank and of its sessions' banks. */
export function withSessions(bankId: string): SQL {
  return sql`select id from banks where id = ${bankId} or parent_id = ${bankId}`;
}
