import { boolean, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { CredentialPolicy, CredentialSource } from "@/lib/contract/schemas/health";
import { bankId } from "./banks";
import { instant } from "./columns";
import { belongsToMemory } from "./memories";

/** A bank without a row flags credentials. */
export const credentialPolicies = pgTable("credential_policies", {
  bank_id: bankId().primaryKey(),
  policy: text().$type<CredentialPolicy>().notNull(),
});

/** A finding's id is a hash of what it is about, so this table holds no text. */
export const dismissedFindings = pgTable(
  "dismissed_findings",
  { bank_id: bankId(), finding_id: text().notNull(), at: instant().notNull() },
  (table) => [primaryKey({ columns: [table.bank_id, table.finding_id] })],
);

/** Live memories that seem to say nothing. */
export const junkMemories = pgTable(
  "junk_memories",
  { bank_id: uuid().notNull(), memory_id: uuid().notNull() },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.memory_id] }),
    belongsToMemory("junk_memories_memory", table.bank_id, table.memory_id),
  ],
);

/** Where the last survey found credentials. It holds none of their text. */
export const foundCredentials = pgTable(
  "found_credentials",
  {
    bank_id: bankId(),
    /** The memory, proposal or thread. */
    source_id: uuid().notNull(),
    source: text().$type<CredentialSource>().notNull(),
    /** One for each different set of credentials among its versions or messages. */
    finding_ids: text().array().notNull(),
    rules: text().array().notNull(),
    is_in_key: boolean().notNull(),
    checked_at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.bank_id, table.source_id] })],
);

/** Banks whose stored text is still to be surveyed. */
export const pendingSurveys = pgTable("pending_surveys", {
  bank_id: bankId().primaryKey(),
  /** What was written from this moment on. Null stands for everything, and then junk is sought too. */
  since: instant(),
  /** Goes up with each further request, so that a survey which began before it leaves the row. */
  turn: integer().notNull().default(0),
});
