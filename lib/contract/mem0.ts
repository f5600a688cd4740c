import { z } from "zod";
import { declare } from "./declare";
import { Id, JsonRecord, Time, Timestamp } from "./schemas/common";
import { Added, ENTITY_TYPES, Mem0Memory } from "./schemas/mem0";
import { HeldList, MAX_BATCH } from "./schemas/memory";
import { SessionName, UserName } from "./schemas/user";

// These operations have no route of their own: they are what the Mem0 routes map onto.

const reads = { permission: "memory:read", effect: "read" } as const;
const deletes = { permission: "memory:write", effect: "destroy" } as const;

const Text = z.string().regex(/\S/, "must not be blank");
const Label = Text.max(200);
const MemoryRef = z
  .string()
  .min(1)
  .max(512)
  .describe("Its id, or the id that it had in Mem0 before an import.");
const Filters = JsonRecord.describe("In Mem0's filter language.");

const Deleted = z.object({ deleted: z.int(), held: HeldList });

export const addMem0Memories = declare({
  name: "mem0.add",
  summary: "Keep what some messages say, for a user, a run, an agent or an app.",
  permission: "memory:write",
  effect: "write",
  createsBank: true,
  proposable: true,
  input: z.strictObject({
    messages: z.array(z.strictObject({ role: z.string(), text: z.string() })).max(MAX_BATCH),
    user_id: UserName.optional(),
    run_id: SessionName.optional(),
    agent_id: Label.optional(),
    app_id: Label.optional(),
    metadata: JsonRecord.optional(),
    infer: z.boolean().default(true),
    timestamp: Time.optional(),
    expires_at: Time.optional(),
  }),
  output: z.object({ event_id: Id, message: z.string(), results: z.array(Added), held: HeldList }),
});

export const getMem0Event = declare({
  ...reads,
  name: "mem0.event",
  summary: "Read what an earlier call to add stored.",
  input: z.strictObject({ id: Id }),
  output: z.object({ created_at: Timestamp, results: z.array(Added) }),
});

export const searchMem0Memories = declare({
  ...reads,
  name: "mem0.search",
  summary: "Rank the memories that pass a filter.",
  input: z.strictObject({
    query: Text,
    filters: Filters,
    top_k: z.int().min(1).max(1_000).default(10),
    threshold: z.number().min(0).max(1).default(0),
    rerank: z.boolean().default(false),
    latest_only: z.boolean().default(false).describe("Leave out what a later memory has probably replaced."),
    now: Time.optional(),
  }),
  output: z.object({ results: z.array(Mem0Memory.extend({ score: z.number() })) }),
});

export const listMem0Memories = declare({
  ...reads,
  name: "mem0.list",
  summary: "List the memories that pass a filter, newest first.",
  input: z.strictObject({
    filters: Filters,
    page: z.int().min(1).max(1_000_000).default(1),
    page_size: z.int().min(1).max(1_000).default(100),
  }),
  output: z.object({ count: z.int(), has_more: z.boolean(), results: z.array(Mem0Memory) }),
});

export const getMem0Memory = declare({
  ...reads,
  name: "mem0.get",
  summary: "Read a memory by its id alone.",
  input: z.strictObject({ id: MemoryRef }),
  output: Mem0Memory,
});

export const getMem0History = declare({
  ...reads,
  name: "mem0.history",
  summary: "List a memory's changes, oldest first.",
  input: z.strictObject({ id: MemoryRef }),
  output: z.object({
    changes: z.array(
      z.object({
        id: z.string(),
        memory_id: Id,
        user_id: z.string().nullable(),
        event: z.enum(["ADD", "UPDATE", "DELETE"]),
        old_memory: z.string().nullable(),
        new_memory: z.string().nullable(),
        created_at: Timestamp,
        updated_at: Timestamp,
      }),
    ),
  }),
});

export const updateMem0Memories = declare({
  name: "mem0.update",
  summary: "Change memories by their ids alone, all or none.",
  permission: "memory:write",
  effect: "write",
  proposable: true,
  input: z.strictObject({
    memories: z
      .array(
        z.strictObject({
          id: MemoryRef,
          text: Text.optional(),
          metadata: JsonRecord.optional(),
          timestamp: Time.optional(),
          expires_at: Time.nullish(),
        }),
      )
      .max(MAX_BATCH),
  }),
  output: z.object({ results: z.array(Mem0Memory), held: HeldList }),
});

export const deleteMem0Memories = declare({
  ...deletes,
  name: "mem0.delete",
  summary: "Archive memories by their ids alone. Their history stays, as it does in Mem0.",
  input: z.strictObject({ ids: z.array(MemoryRef).max(MAX_BATCH) }),
  output: Deleted,
});

export const clearMem0Memories = declare({
  ...deletes,
  name: "mem0.delete_all",
  summary: "Archive the memories that pass a filter.",
  input: z.strictObject({ filters: Filters }),
  output: Deleted,
});

export const listMem0Entities = declare({
  ...reads,
  name: "mem0.entities",
  summary: "List the users, agents, apps and runs that have memories.",
  input: z.strictObject({}),
  output: z.object({
    entities: z.array(
      z.object({
        id: z.string(),
        type: z.enum(ENTITY_TYPES),
        name: z.string(),
        total_memories: z.int(),
        created_at: Timestamp,
        updated_at: Timestamp,
      }),
    ),
  }),
});

export const deleteMem0Entity = declare({
  ...deletes,
  name: "mem0.delete_entity",
  summary: "Erase a user, or archive the memories of an agent, an app or a run.",
  input: z.strictObject({ type: z.enum(ENTITY_TYPES), name: UserName }),
  output: Deleted,
});
