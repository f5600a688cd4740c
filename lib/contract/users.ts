import { z } from "zod";
import { declare } from "./declare";
import { Id, JsonRecord, NextCursor, PageInput, Success, Timestamp } from "./schemas/common";
import { IfVersion } from "./schemas/memory";
import { FactScope, memoryToolDescription, ToolArguments, ToolOp } from "./schemas/memory-tool";
import {
  Fact,
  Footprint,
  LeftOut,
  Session,
  SessionName,
  ToolOutcome,
  TraceStep,
  User,
  UserName,
} from "./schemas/user";

const reads = { permission: "memory:read", effect: "read" } as const;
const deletes = { permission: "memory:write", effect: "destroy" } as const;

const OfUser = z.strictObject({ user: UserName });
const OfSession = OfUser.extend({ session: SessionName });
const DryRun = z.boolean().default(false).describe("Only count what would go.");
const Deleted = Success.extend({ dry_run: z.boolean(), deleted: Footprint });
const ListedFacts = z.array(Fact.extend({ in_block: z.boolean() }));

export const listUsers = declare({
  ...reads,
  name: "user.list",
  summary: "List your users, by name.",
  http: "GET /users",
  input: z.strictObject({ search: z.string().max(255).optional(), ...PageInput }),
  output: z.object({ users: z.array(User), next_cursor: NextCursor }),
});

export const getUser = declare({
  ...reads,
  name: "user.get",
  summary: "Read a user, with a count of everything kept about them.",
  http: "GET /users/{user}",
  input: OfUser,
  output: User.extend({ footprint: Footprint }),
});

export const exportUser = declare({
  ...reads,
  name: "user.export",
  summary: "Everything kept about a user and their sessions, history included, as one document.",
  http: "GET /users/{user}/export",
  input: OfUser,
  output: z.object({
    user: z.string(),
    exported_at: Timestamp,
    user_memory: JsonRecord.describe(
      "Its memories, versions, links, threads, messages, proposals and trace.",
    ),
    sessions: z.array(JsonRecord).describe("The same for each session, with its name."),
  }),
});

export const eraseUser = declare({
  ...deletes,
  name: "user.erase",
  summary: "Delete a user's memory, sessions, history and traces for good.",
  http: "DELETE /users/{user}",
  input: OfUser.extend({ dry_run: DryRun }),
  output: Deleted,
});

export const putSession = declare({
  name: "session.put",
  summary: "Start a session, and its user if they are new. Starting it again changes nothing.",
  http: "PUT /users/{user}/sessions/{session}",
  permission: "memory:write",
  effect: "write",
  proposable: true,
  createsBank: true,
  input: OfSession,
  output: Session,
});

export const getSession = declare({
  ...reads,
  name: "session.get",
  summary: "Read a session, with a count of everything kept in it.",
  http: "GET /users/{user}/sessions/{session}",
  input: OfSession,
  output: Session.extend({ footprint: Footprint }),
});

export const listSessions = declare({
  ...reads,
  name: "session.list",
  summary: "List a user's sessions, the most recently active first.",
  http: "GET /users/{user}/sessions",
  input: OfUser.extend(PageInput),
  output: z.object({ sessions: z.array(Session), next_cursor: NextCursor }),
});

export const deleteSession = declare({
  ...deletes,
  name: "session.delete",
  summary: "Delete a session with its context memory, history, threads and trace for good.",
  http: "DELETE /users/{user}/sessions/{session}",
  input: OfSession.extend({ dry_run: DryRun }),
  output: Deleted,
});

export const listTraceSteps = declare({
  ...reads,
  name: "session.trace",
  summary: "List a session's tool calls and recalls, newest first. With no session, those made outside any.",
  http: "GET /users/{user}/trace",
  input: OfUser.extend({ session: SessionName.optional(), ...PageInput }),
  output: z.object({ steps: z.array(TraceStep), next_cursor: NextCursor }),
});

export const keepForUser = declare({
  name: "session.keep_fact",
  summary: "Move a fact from a session's context memory into the user's memory.",
  http: "POST /users/{user}/sessions/{session}/facts/{id}/keep",
  permission: "memory:write",
  effect: "write",
  input: OfSession.extend({
    id: Id,
    if_version: IfVersion.optional().describe(
      "The version of the user's fact that this replaces. A person must send it if that fact is locked.",
    ),
  }),
  output: z.object({
    fact: Fact,
    replaced_version: z
      .int()
      .nullable()
      .describe("The version of the user's fact with that key that went to history."),
  }),
});

export const saveTurn = declare({
  name: "session.save_turn",
  summary:
    "Add messages to a session's conversation, and keep what the user states about themselves as user memory.",
  http: "POST /users/{user}/sessions/{session}/turns",
  permission: "memory:write",
  effect: "write",
  proposable: true,
  input: OfSession.extend({
    messages: z
      .array(z.strictObject({ role: z.enum(["user", "assistant"]), content: z.string() }))
      .min(1)
      .max(100),
    learn: z.boolean().default(true).describe("False keeps the messages and adds nothing to user memory."),
  }),
  output: z.object({
    thread_id: Id.nullable().describe("The thread in the session's bank. Null if the key may only propose."),
    learned: z.array(Fact).describe("The new user memory. It goes when this session is deleted."),
  }),
});

export const callMemoryTool = declare({
  name: "user.memory_tool",
  summary: "Record, update or forget a fact on a model's behalf.",
  http: "POST /users/{user}/memory-tool",
  mcp: { tool: "memory", description: memoryToolDescription },
  permission: "memory:write",
  effect: "write",
  proposable: true,
  createsBank: true,
  input: ToolArguments.extend({
    user: UserName,
    session: SessionName.nullish(),
    is_sensitive: z.boolean().nullish().describe("Leave the fact out of the context unless it is asked for."),
  }),
  output: z.object({
    op: ToolOp,
    scope: FactScope,
    outcome: ToolOutcome,
    message: z.string().describe("What happened, in words for the model."),
    id: Id.nullable(),
    fact: Fact.nullable().describe("Null when the change is held for review."),
    proposal_id: Id.nullable(),
  }),
});

export const loadContext = declare({
  ...reads,
  name: "user.context",
  summary: "Load a user's memory and a session's context memory, as lists and as a block for a prompt.",
  http: "GET /users/{user}/context",
  mcp: {
    tool: "load_context",
    description: "Read what is remembered about this user and this session. Call it before starting a task.",
  },
  input: OfUser.extend({
    session: SessionName.optional(),
    query: z
      .string()
      .optional()
      .describe("The task at hand. If not every fact fits, those that match it are favoured."),
    max_tokens: z.int().min(1).default(8_192).describe("The block's size limit, in UTF-8 bytes."),
    include_sensitive: z.boolean().default(false).describe("Needs the permission `memory:sensitive`."),
    preview: z.boolean().default(false).describe("Leave no trace, and do not count as use."),
  }),
  output: z.object({
    user_memory: ListedFacts,
    context_memory: ListedFacts,
    block: z.string().describe("Empty when there is nothing to give."),
    left_out: z.array(LeftOut),
    truncated: z.boolean().describe("There are more facts than one reply lists."),
    trace_id: Id.nullable(),
  }),
});
