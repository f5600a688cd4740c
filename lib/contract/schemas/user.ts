import { z } from "zod";
import { Author, Id, Timestamp } from "./common";
import { FactScope, ToolOp } from "./memory-tool";

const Name = z
  .string()
  .max(250)
  .refine((name) => name.trim() !== "", "must not be blank")
  .refine((name) => !/\p{Cc}/u.test(name), "must not hold control characters")
  .refine((name) => name !== "." && name !== "..", "must not be . or .., which no URL can carry")
  .meta({ minLength: 1 });

export const UserName = Name.describe("Your own name for a person whom an agent serves.");
export const SessionName = Name.describe("Your own name for one conversation or run of this user.");

export const User = z
  .object({
    user: z.string(),
    bank_id: Id,
    is_shared: z.boolean().describe("Another account's user. Only the dashboard lists those."),
    facts: z.int(),
    sessions: z.int(),
    created_at: Timestamp,
    last_active_at: Timestamp,
  })
  .meta({ id: "User" });
export type User = z.infer<typeof User>;

export const Session = z
  .object({
    user: z.string(),
    session: z.string(),
    bank_id: Id.describe("The session's own bank, for its threads and for every bank operation."),
    facts: z.int(),
    created_at: Timestamp,
    last_active_at: Timestamp,
  })
  .meta({ id: "Session" });
export type Session = z.infer<typeof Session>;

export const Fact = z
  .object({
    id: Id,
    user: z.string(),
    session: z.string().optional().describe("Only in context memory."),
    key: z.string().nullable(),
    content: z.string(),
    is_locked: z.boolean(),
    is_sensitive: z.boolean(),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: "Fact" });
export type Fact = z.infer<typeof Fact>;

export const Footprint = z
  .object({
    sessions: z.int(),
    memories: z.int(),
    versions: z.int(),
    threads: z.int(),
    messages: z.int(),
    proposals: z.int(),
    trace_steps: z.int(),
  })
  .meta({ id: "Footprint" });
export type Footprint = z.infer<typeof Footprint>;

export const ToolOutcome = z.enum(["recorded", "replaced", "unchanged", "updated", "forgotten", "held"]);
export type ToolOutcome = z.infer<typeof ToolOutcome>;

export const LeftOut = z.object({ id: Id, scope: FactScope, reason: z.enum(["budget", "sensitive"]) });
export type LeftOut = z.infer<typeof LeftOut>;

export const TraceStep = z
  .object({
    id: Id,
    type: z.enum(["tool_call", "recall"]),
    at: Timestamp,
    actor: Author,
    op: ToolOp.nullable(),
    scope: FactScope.nullable(),
    outcome: z.enum([...ToolOutcome.options, "refused", "loaded"]),
    code: z.string().nullable().describe("Why the call was refused."),
    memory_id: Id.nullable(),
    key: z.string().nullable(),
    excerpt: z.string().nullable().describe("The fact as the call left it, while that version is kept."),
    proposal_id: Id.nullable(),
    trace_id: Id.nullable(),
    included: z.int().nullable(),
    left_out: z.int().nullable(),
  })
  .meta({ id: "TraceStep" });
export type TraceStep = z.infer<typeof TraceStep>;
