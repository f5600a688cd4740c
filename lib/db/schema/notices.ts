import { bigint, pgTable } from "drizzle-orm/pg-core";
import type { Changed } from "@/lib/contract/updates";
import { jsonValue } from "./columns";

/** It is for those who can read its bank. Without a bank it is for the account that it names, and for admins. */
export interface Notice extends Changed {
  account?: string;
}

/** The last few batches of notices, by which each process hears of the others' changes. */
export const noticeBatches = pgTable("notice_batches", {
  turn: bigint({ mode: "number" }).primaryKey(),
  notices: jsonValue().$type<Notice[]>().notNull(),
});
