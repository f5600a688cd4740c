import { z } from "zod";
import { declare } from "./declare";
import { Check, CheckInput, CheckResult, CheckScores, ExpectedMemories } from "./schemas/check";
import { BankRef, Id, NextCursor, PageInput, Success, upToFirstFault } from "./schemas/common";
import { MAX_BATCH } from "./schemas/memory";
import { RecallRequest } from "./schemas/recall";

export const saveChecks = declare({
  name: "check.save",
  summary:
    "Save queries with the memories that each should find. The same query and tags again replaces its check.",
  http: "POST /banks/{bank}/checks",
  permission: "memory:write",
  effect: "write",
  input: z.strictObject({ bank: BankRef, checks: upToFirstFault(z.array(CheckInput).min(1).max(MAX_BATCH)) }),
  output: z.object({ checks: z.array(Check) }),
});

export const listChecks = declare({
  name: "check.list",
  summary: "List a bank's recall checks, oldest first.",
  http: "GET /banks/{bank}/checks",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({
    bank: BankRef,
    query: z.string().trim().optional().describe("Only the checks of exactly this query."),
    ...PageInput,
  }),
  output: z.object({
    checks: z.array(Check),
    memories: ExpectedMemories,
    total: z.int(),
    next_cursor: NextCursor,
  }),
});

export const deleteCheck = declare({
  name: "check.delete",
  summary: "Delete a recall check.",
  http: "DELETE /banks/{bank}/checks/{id}",
  permission: "memory:write",
  effect: "destroy",
  input: z.strictObject({ bank: BankRef, id: Id }),
  output: Success,
});

export const runChecks = declare({
  name: "check.run",
  summary: "Run a page of a bank's recall checks. It leaves no trace and counts no memory as recalled.",
  http: "POST /banks/{bank}/check-runs",
  permission: "memory:read",
  effect: "read",
  input: RecallRequest.pick({
    budget: true,
    max_tokens: true,
    now: true,
    time_zone: true,
    signals: true,
  }).extend({
    bank: BankRef,
    k: z.int().min(1).max(100).default(10),
    ...PageInput,
  }),
  output: CheckScores.extend({
    k: z.int(),
    results: z.array(CheckResult),
    memories: ExpectedMemories,
    next_cursor: NextCursor,
  }),
});
