import { pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Processor, RetentionRules, Sweep, SweepCounts } from "@/lib/contract/schemas/retention";
import { accounts } from "./accounts";
import { bankId } from "./banks";
import { instant, jsonValue } from "./columns";

export const bankRetention = pgTable("bank_retention", {
  bank_id: bankId().primaryKey(),
  rules: jsonValue().$type<RetentionRules>().notNull(),
});

export const accountRetention = pgTable("account_retention", {
  account_id: uuid()
    .primaryKey()
    .references(() => accounts.id, { onDelete: "cascade" }),
  rules: jsonValue().$type<RetentionRules>().notNull(),
});

export const sweeps = pgTable(
  "retention_runs",
  {
    bank_id: bankId(),
    id: uuid().notNull(),
    at: instant().notNull(),
    processor: text().$type<Processor>().notNull(),
    counts: jsonValue().$type<SweepCounts>().notNull(),
    method: text().$type<Sweep["method"]>(),
    model: text(),
    error: text(),
  },
  (table) => [primaryKey({ columns: [table.bank_id, table.id] })],
);
