import { z } from "zod";
import { declare } from "./declare";
import { BankRef, Id, NextCursor, PageInput } from "./schemas/common";
import { Trace, TraceSummary } from "./schemas/trace";

const reads = { permission: "memory:read", effect: "read" } as const;
const InBank = { bank_id: BankRef.optional().describe("Only recalls that searched this bank.") };

export const listTraces = declare({
  ...reads,
  name: "trace.list",
  summary: "List recent recalls, newest first.",
  http: "GET /traces",
  input: z.strictObject({
    ...InBank,
    empty: z
      .boolean()
      .optional()
      .describe("Only recalls that found nothing, or only those that found something."),
    memory_id: Id.optional().describe("Only recalls that delivered this memory."),
    actor_id: Id.optional().describe("Only recalls by this key or account."),
    run_id: z.string().min(1).max(512).optional().describe("Only recalls of this run."),
    ...PageInput,
  }),
  output: z.object({ traces: z.array(TraceSummary), next_cursor: NextCursor }),
});

export const getTrace = declare({
  ...reads,
  name: "trace.get",
  summary: "Read one recall: what was asked, ranked, kept and cut.",
  http: "GET /traces/{id}",
  input: z.strictObject({ id: Id }),
  output: Trace,
});

export const summarizeTraces = declare({
  ...reads,
  name: "trace.summarize",
  summary: "Count the latest 10,000 recalls, the empty ones, and their block sizes.",
  http: "GET /trace-summary",
  input: z.strictObject(InBank),
  output: z.object({
    total: z.int(),
    empty: z.int(),
    median_ms: z.number(),
    block_sizes: z.array(
      z.object({ up_to_bytes: z.int().nullable().describe("Null has no upper bound."), count: z.int() }),
    ),
  }),
});
