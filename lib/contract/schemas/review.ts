import { z } from "zod";
import { Author, Id, JsonRecord, JsonValue, Timestamp } from "./common";

export const ProposalAction = z.enum(["write", "delete", "note"]);
export type ProposalAction = z.infer<typeof ProposalAction>;

export const ProposalReason = z.enum(["locked", "propose_only", "tool_policy", "pending_note"]);
export type ProposalReason = z.infer<typeof ProposalReason>;

export const ProposalStatus = z.enum(["pending", "accepted", "rejected"]);
export type ProposalStatus = z.infer<typeof ProposalStatus>;

export const Replaced = z.object({
  id: Id,
  key: z.string(),
  version: z.int(),
  value: JsonValue,
  is_cut: z
    .boolean()
    .optional()
    .describe("`value` is only the start of its text, as those before it hold 16 MiB."),
  is_locked: z.boolean(),
  fields: JsonRecord.describe("Its present values for the other fields that would change."),
});
export type Replaced = z.infer<typeof Replaced>;

export const Proposal = z
  .object({
    id: Id,
    bank_id: Id,
    bank_name: z.string().describe("For a session, its user's bank."),
    session: z.string().nullable(),
    action: ProposalAction,
    reason: ProposalReason,
    status: ProposalStatus,
    key: z.string(),
    memory_id: Id.nullable(),
    changes: JsonRecord.describe("The fields that it would set. A note's body is its `value`."),
    replaces: z.array(Replaced).describe("What it would replace, as that stands now."),
    is_stale: z.boolean().describe("The memory has changed since this was proposed."),
    is_edited: z.boolean().describe("`changes` holds the reviewer's value in place of the proposed one."),
    thread_id: Id.nullable().describe("The thread that a proposed note was drawn from."),
    proposed_by: Author,
    created_at: Timestamp,
    decided_by: Author.nullable(),
    decided_at: Timestamp.nullable(),
  })
  .meta({ id: "Proposal" });
export type Proposal = z.infer<typeof Proposal>;
