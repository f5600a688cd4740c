import { z } from "zod";
import { declare } from "./declare";
import { BankRef, Id, JsonValue, NextCursor, PageInput } from "./schemas/common";
import { IfVersion, MAX_BATCH } from "./schemas/memory";
import { Proposal, ProposalStatus } from "./schemas/review";

export const listProposals = declare({
  name: "proposal.list",
  summary: "List the review inbox of every bank that you can write to. Pending ones come oldest first.",
  http: "GET /proposals",
  permission: "memory:review",
  effect: "read",
  input: z.strictObject({ status: ProposalStatus.default("pending"), bank_id: Id.optional(), ...PageInput }),
  output: z.object({ proposals: z.array(Proposal), total: z.int(), next_cursor: NextCursor }),
});

export const countProposals = declare({
  name: "proposal.count",
  summary: "Count what waits in your review inbox.",
  http: "GET /proposals/count",
  permission: "memory:review",
  effect: "read",
  input: z.strictObject({}),
  output: z.object({ pending: z.int() }),
});

export const getProposal = declare({
  name: "proposal.get",
  summary: "See what became of a proposal. Without `memory:review`, only of one that this key made.",
  http: "GET /banks/{bank}/proposals/{id}",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({ bank: BankRef, id: Id }),
  output: Proposal,
});

export const decideProposals = declare({
  name: "proposal.decide",
  summary: "Accept or reject proposals of one bank, all or none. `reopen` takes back a rejection.",
  http: "POST /banks/{bank}/decisions",
  permission: "memory:review",
  effect: "write",
  input: z.strictObject({
    bank: BankRef,
    decision: z.enum(["accept", "reject", "reopen"]),
    proposals: z
      .array(
        z.strictObject({
          id: Id,
          value: JsonValue.optional().describe("Accept this instead of the proposed value."),
          if_version: IfVersion.optional().describe(
            "The version of the first memory in `replaces`. Needed if that is locked and has changed since the proposal.",
          ),
        }),
      )
      .min(1)
      .max(MAX_BATCH),
  }),
  output: z.object({
    decided: z.array(z.object({ id: Id, status: ProposalStatus, memory_id: Id.nullable() })),
  }),
});
