import { z } from "zod";
import { declare } from "./declare";
import { BankRef, JsonValue, Success } from "./schemas/common";
import { PlaybookRecord, PlaybookRow } from "./schemas/entry";
import { HeldList, IfVersion, Key, MAX_BATCH, MemoryFields, Tags, Tier } from "./schemas/memory";

// The operations that agents call as tools to write. Their arguments and results are those of AgentPlaybooks.

const writes = { permission: "memory:write", effect: "write", proposable: true } as const;
const Keys = z.array(z.string().min(1)).max(MAX_BATCH);
const { shape: fields } = MemoryFields;

export const writeMemory = declare({
  ...writes,
  name: "tool.write_memory",
  summary: "Create or update a memory by its key.",
  http: "POST /banks/{bank}/tools/write_memory",
  createsBank: true,
  mcp: {
    tool: "write_memory",
    description:
      "Save a memory under a key. Writing a key again updates it: omitted fields keep their values, and the old contents stay in its history.",
  },
  input: z.strictObject({
    bank: BankRef,
    key: Key.describe("A short, stable name, such as deploy/region."),
    value: JsonValue.describe("The contents: text or any JSON."),
    summary: fields.summary.describe("One line, shown in place of the value in overviews."),
    description: fields.description,
    tags: fields.tags,
    tier: fields.tier.describe(
      "working: scratch for this task. contextual (default): recent background. longterm: durable knowledge.",
    ),
    priority: fields.priority,
    memory_type: fields.memory_type,
    parent_key: fields.parent_key.describe("Nest it under this memory."),
    status: fields.status.describe("Makes the memory a task."),
    metadata: fields.metadata.describe(
      "May hold episode {location, task, outcome} and recording {provider, ref}.",
    ),
    memory_at: fields.memory_at,
    is_archived: fields.is_archived,
    if_version: IfVersion.optional().describe(
      "Refuse the write unless the memory is at this version. 0: it must be new.",
    ),
  }),
  output: PlaybookRecord,
});

export const eraseMemory = declare({
  ...writes,
  effect: "destroy",
  name: "tool.delete_memory",
  summary: "Delete a memory and its history by its key.",
  http: "POST /banks/{bank}/tools/delete_memory",
  mcp: {
    tool: "delete_memory",
    description:
      "Delete a memory and its history for good. Its children stay. Prefer archive_memories, which can be undone.",
  },
  input: z.strictObject({ bank: BankRef, key: Key }),
  output: Success.extend({
    archived: z
      .literal(true)
      .optional()
      .describe("This API key protects history, so the memory was archived instead."),
  }),
});

export const archiveMemories = declare({
  ...writes,
  name: "tool.archive_memories",
  summary: "Archive the memories that match every given filter.",
  http: "POST /banks/{bank}/tools/archive_memories",
  mcp: {
    tool: "archive_memories",
    description:
      "Move memories out of search and recall without losing them. Give at least one filter; a memory must match all that you give. promote_memory brings one back.",
  },
  input: z.strictObject({
    bank: BankRef,
    keys: Keys.optional(),
    older_than_hours: z.number().min(0).max(1_000_000).optional().describe("By memory_at."),
    from_tier: Tier.optional(),
    tags: Tags.optional().describe("Has any of these."),
    generate_summaries: z.boolean().optional().describe("Ignored."),
  }),
  output: z.object({
    archived_count: z.int(),
    archived_keys: z.array(z.string()),
    held: HeldList.optional(),
  }),
});

export const promoteMemory = declare({
  ...writes,
  name: "tool.promote_memory",
  summary: "Unarchive a memory and raise its tier and priority.",
  http: "POST /banks/{bank}/tools/promote_memory",
  mcp: {
    tool: "promote_memory",
    description:
      "Bring a memory to the fore: unarchive it, raise its tier and add to its priority. It never lowers the tier.",
  },
  input: z.strictObject({
    bank: BankRef,
    key: Key,
    target_tier: z.enum(["working", "contextual"]).default("working"),
    priority_boost: z.int().min(0).max(50).default(10),
  }),
  output: PlaybookRecord.pick({
    key: true,
    tier: true,
    priority: true,
    updated_at: true,
    memory_at: true,
    is_archived: true,
  }),
});

export const consolidateMemories = declare({
  name: "tool.consolidate_memories",
  summary: "Put memories under one summary. The sources are kept, linked to it and archived.",
  http: "POST /banks/{bank}/tools/consolidate_memories",
  mcp: {
    tool: "consolidate_memories",
    description:
      "Replace several related memories with one summary that you write. The sources become its children and are archived, not deleted.",
  },
  permission: "memory:write",
  effect: "write",
  input: z.strictObject({
    bank: BankRef,
    memory_keys: Keys.min(1),
    parent_key: Key.describe("The summary's key."),
    summary: z.string().min(1, "must not be empty"),
    parent_tags: Tags.default([]).describe("Added to the sources' tags."),
    archive_children: z.boolean().default(true),
    replace: z.boolean().default(true).describe("False refuses a parent_key that is in use."),
  }),
  output: z.object({
    parent: PlaybookRow,
    children_updated: z.int(),
    archived: z.boolean(),
    missing_keys: z.array(z.string()).optional(),
    held: HeldList.optional(),
  }),
});
