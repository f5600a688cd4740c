import { index, integer, pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";
import { accounts } from "./accounts";
import { instant } from "./columns";

/** Counts of the events and traces that an account can see, so that Home need not read two weeks of them. */
export const hourlyUse = pgTable(
  "hourly_use",
  {
    account_id: uuid()
      .notNull()
      .references(() => accounts.id, { onDelete: "cascade" }),
    hour: instant().notNull(),
    writes: integer().notNull(),
    recalls: integer().notNull(),
    empty_recalls: integer().notNull(),
    /** Everything before the latest of these moments has been counted, for every account. */
    counted_to: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.account_id, table.hour] }),
    index("hourly_use_by_count").on(table.counted_to),
  ],
);
