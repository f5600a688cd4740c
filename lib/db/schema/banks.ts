import { eq, getTableColumns } from "drizzle-orm";
import {
  type AnyPgColumn,
  boolean,
  index,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { ShareRole } from "@/lib/contract/schemas/bank";
import { accounts } from "./accounts";
import { exactText, instant } from "./columns";

/** What must be unique across banks, and what access is decided from. Writing to a bank leaves this row alone. */
export const banks = pgTable(
  "banks",
  {
    id: uuid().primaryKey(),
    owner_id: uuid()
      .notNull()
      .references(() => accounts.id),
    name: exactText().notNull(),
    description: text(),
    public: boolean().notNull().default(false),
    /** A session's bank belongs to its user's bank, whose access it follows. */
    parent_id: uuid().references((): AnyPgColumn => banks.id, { onDelete: "cascade" }),
    session_name: exactText(),
    created_at: instant().notNull(),
  },
  (table) => [
    unique("banks_name").on(table.owner_id, table.name),
    unique("banks_session").on(table.parent_id, table.session_name),
  ],
);

/** The row that a write locks and updates, and from which all of a bank's contents hang. */
export const bankStates = pgTable("bank_states", {
  bank_id: uuid()
    .primaryKey()
    .references(() => banks.id, { onDelete: "cascade" }),
  /** Every write updates this, so it has no index. */
  changed_at: instant().notNull(),
});

/** Selects a `BankRow` from `banks` joined to `bank_states` by `IS_ITS_STATE`. */
export const bankColumns = { ...getTableColumns(banks), changed_at: bankStates.changed_at };
export const IS_ITS_STATE = eq(bankStates.bank_id, banks.id);

export type BankRow = typeof banks.$inferSelect & { changed_at: Date };

/** The first column of every table that belongs to a bank. */
export const bankId = () =>
  uuid()
    .notNull()
    .references(() => bankStates.bank_id, { onDelete: "cascade" });

export const bankShares = pgTable(
  "bank_shares",
  {
    bank_id: uuid()
      .notNull()
      .references(() => banks.id, { onDelete: "cascade" }),
    account_id: uuid()
      .notNull()
      .references(() => accounts.id, { onDelete: "cascade" }),
    role: text().$type<ShareRole>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.account_id] }),
    index("bank_shares_by_account").on(table.account_id),
  ],
);
