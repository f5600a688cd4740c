import { z } from "zod";
import { declare } from "./declare";
import { BankRef, Id, NextCursor, PageInput, Success } from "./schemas/common";
import { Conflict, Keep } from "./schemas/conflict";
import { IfVersion } from "./schemas/memory";

const Side = z.strictObject({ id: Id, if_version: IfVersion.optional() });

export const listConflicts = declare({
  name: "health.list_conflicts",
  summary: "List pairs of memories in which the newer probably replaces the older, the latest first.",
  http: "GET /banks/{bank}/health/conflicts",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({ bank: BankRef, ...PageInput }),
  output: z.object({
    pairs: z.array(Conflict),
    total: z.int(),
    next_cursor: NextCursor,
    can_propose: z.boolean().describe("The server has an LLM that can propose what to keep."),
  }),
});

export const settleConflict = declare({
  name: "health.settle_conflict",
  summary:
    "Keep one memory of a pair and archive the other, or say that both hold. A rollback undoes either.",
  http: "POST /banks/{bank}/health/conflicts/settle",
  permission: "memory:write",
  effect: "write",
  input: z.strictObject({ bank: BankRef, older: Side, newer: Side, keep: Keep }),
  output: Success,
});

export const proposeSettlements = declare({
  name: "health.propose_settlements",
  summary:
    "Have the LLM propose what to keep of the latest conflicts, in the background. It changes no memory.",
  http: "POST /banks/{bank}/health/conflicts/propose",
  permission: "memory:write",
  effect: "write",
  input: z.strictObject({ bank: BankRef }),
  output: z.object({ queued: z.literal(true) }),
});
