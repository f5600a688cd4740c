import { z } from "zod";
import { declare } from "./declare";
import { AccountEvent, ActivityEvent, ChangeSelector, Gaps, Snapshot } from "./schemas/activity";
import { Author, BankRef, Id, NextCursor, PageInput, Time, Timestamp } from "./schemas/common";
import { TraceSummary } from "./schemas/trace";

const ActivityFilter = {
  bank: BankRef.optional().describe("Default: all your banks."),
  ...ChangeSelector,
  kind: z.string().min(1).max(100).optional(),
};

const PastSearch = z.string().max(4096).optional().describe("Literal text in the key or in any version.");

export const listActivity = declare({
  name: "activity.list",
  summary: "List who changed what, newest first, with each memory before and after.",
  http: "GET /activity",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({ ...ActivityFilter, ...PageInput }),
  output: z.object({ events: z.array(ActivityEvent), next_cursor: NextCursor }),
});

export const listAccountActivity = declare({
  name: "activity.list_account",
  summary:
    "List what you and your keys did outside any bank, such as signing in or creating a key, newest first.",
  http: "GET /activity/account",
  permission: "key:manage",
  effect: "read",
  input: z.strictObject({ kind: ActivityFilter.kind, ...PageInput }),
  output: z.object({ events: z.array(AccountEvent), next_cursor: NextCursor }),
});

export const summarizeActivity = declare({
  name: "activity.summarize",
  summary: "Count changes to memories over time and by actor. Without `after`, it covers up to 30 days.",
  http: "GET /activity/summary",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject(ActivityFilter),
  output: z.object({
    buckets: z.array(z.object({ after: Timestamp, before: Timestamp, count: z.int() })),
    actors: z.array(z.object({ actor: Author, count: z.int() })).describe("The 50 busiest."),
  }),
});

export const viewPast = declare({
  name: "past.view",
  summary: "List a bank's memories as they stood at a moment, by key.",
  http: "GET /banks/{bank}/past",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({
    bank: BankRef,
    at: Time,
    key: z.string().min(1).max(4096).optional().describe("Only this memory, with its value whole."),
    key_contains: z.string().max(4096).optional(),
    search: PastSearch,
    ...PageInput,
  }),
  output: z.object({
    memories: z.array(z.object({ id: Id, key: z.string(), snapshot: Snapshot })),
    total: z.int().describe("How many the bank held then, archived ones included, of those still kept."),
    gaps: Gaps,
    next_cursor: NextCursor,
  }),
});

export const comparePast = declare({
  name: "past.compare",
  summary: "List the memories that differ between two moments, by key.",
  http: "GET /banks/{bank}/past/changes",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({
    bank: BankRef,
    from: Time,
    to: Time.optional().describe("Default: now."),
    key_contains: z.string().max(4096).optional(),
    search: PastSearch,
    ...PageInput,
  }),
  output: z.object({
    changes: z.array(
      z.object({
        id: Id,
        key: z.string(),
        change: z.enum(["added", "changed", "archived"]),
        before: Snapshot.nullable(),
        after: Snapshot,
      }),
    ),
    counts: z.object({ added: z.int(), changed: z.int(), archived: z.int() }),
    gaps: Gaps,
    next_cursor: NextCursor,
  }),
});

export const getExposure = declare({
  name: "memory.exposure",
  summary: "Show which recorded recalls delivered a memory, and to whom.",
  http: "GET /banks/{bank}/memories/{id}/exposure",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({ bank: BankRef, id: Id, ...PageInput }),
  output: z.object({
    recipients: z.array(
      z.object({
        actor: Author,
        recalls: z.int(),
        versions: z.array(z.int()),
        first_at: Timestamp,
        last_at: Timestamp,
      }),
    ),
    recalls: z.array(TraceSummary.extend({ version: z.int().nullable().describe("The version delivered.") })),
    next_cursor: NextCursor,
  }),
});
