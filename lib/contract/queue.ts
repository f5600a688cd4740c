import { z } from "zod";
import { declare } from "./declare";
import { MOST_COUNTED } from "./queue-limits";
import { BankRef, Timestamp } from "./schemas/common";
import { QueueCounts, QueueItem, QueueKind, ShownMemory } from "./schemas/queue";

const InBank = {
  bank: BankRef.optional().describe(
    "Default: all that you can write to, though of end users' banks only held changes and credentials.",
  ),
};

export const listQueue = declare({
  name: "queue.list",
  summary: "List what needs a person, worst first. Settle these, and ask again for more.",
  http: "GET /queue",
  permission: "memory:review",
  effect: "read",
  input: z.strictObject({
    ...InBank,
    kind: QueueKind.optional(),
    limit: z.int().min(1).max(MOST_COUNTED).default(40),
  }),
  output: z.object({
    items: z.array(QueueItem),
    counts: QueueCounts,
    can_settle: z.boolean().describe("False for a reader of the bank."),
  }),
});

export const countQueue = declare({
  name: "queue.count",
  summary: "Count what needs a person.",
  permission: "account",
  effect: "read",
  input: z.strictObject(InBank),
  output: z.object({ counts: QueueCounts }),
});

export const listLearned = declare({
  name: "activity.list_learned",
  summary: "List the latest things that agents wrote in your banks, apart from end users' banks.",
  permission: "account",
  effect: "read",
  input: z.strictObject({}),
  output: z.object({
    memories: z.array(ShownMemory.extend({ bank_name: z.string() })),
    has_more: z.boolean(),
  }),
});

export const summarizeUse = declare({
  name: "activity.summarize_use",
  summary: "Count the writes, recalls and empty recalls of the last two weeks, by hour.",
  permission: "account",
  effect: "read",
  input: z.strictObject({}),
  output: z.object({
    hours: z.array(z.object({ hour: Timestamp, writes: z.int(), recalls: z.int(), empty_recalls: z.int() })),
  }),
});
