import { z } from "zod";
import { declare } from "./declare";
import { ResolvedRecording } from "./recording";
import { BankRef, Time, upToFirstFault } from "./schemas/common";
import { ContextItem, TreeNode } from "./schemas/curation";
import { EntrySearch, PlaybookEntry, PlaybookRecord } from "./schemas/entry";
import { Key, MAX_BATCH, Tags, Tier } from "./schemas/memory";

// The operations that agents call as tools to read. Their arguments and results are those of AgentPlaybooks.

const reads = { permission: "memory:read", effect: "read", access: "public" } as const;
const Keys = z.array(z.string().min(1)).max(MAX_BATCH);

export const readMemory = declare({
  name: "tool.read_memory",
  summary: "Read a memory by its key and count the read.",
  http: "POST /banks/{bank}/tools/read_memory",
  mcp: {
    tool: "read_memory",
    description:
      "Read one memory whole, by its exact key, even if it is archived. If you do not know the key, use recall or search_memory.",
  },
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({ bank: BankRef, key: Key }),
  output: PlaybookRecord.extend({
    access_count: z.int().describe("Reads before this one."),
    recording: z.array(ResolvedRecording).optional().describe("`metadata.recording`, with its links."),
  }),
});

export const searchMemory = declare({
  ...reads,
  name: "tool.search_memory",
  summary: "Search by literal text and filters. Nested memories are left out unless asked for.",
  http: "POST /banks/{bank}/tools/search_memory",
  mcp: {
    tool: "search_memory",
    description:
      "List memories, newest first, filtered by one literal substring, tags, tier, status or time. For a question in your own words use recall instead.",
  },
  input: EntrySearch.extend({
    include_children: z
      .boolean()
      .default(false)
      .describe("Also list memories that have a parent, such as tasks."),
  }),
  output: z.object({ entries: z.array(PlaybookEntry) }),
});

export const getMemoryHistory = declare({
  ...reads,
  name: "tool.get_memory_history",
  summary: "List the earlier versions of a key.",
  http: "POST /banks/{bank}/tools/get_memory_history",
  mcp: {
    tool: "get_memory_history",
    description:
      "List the earlier versions of one key, newest first. To bring one back, send its contents to write_memory.",
  },
  input: EntrySearch.pick({ bank: true, search: true, limit: true, offset: true }).extend({ key: Key }),
  output: z.object({ entries: z.array(PlaybookEntry) }),
});

export const getMemoryContext = declare({
  ...reads,
  name: "tool.get_memory_context",
  summary: "The most important memories of each tier.",
  http: "POST /banks/{bank}/tools/get_memory_context",
  mcp: {
    tool: "get_memory_context",
    description:
      "Get your bearings at the start of a task: the primers and the highest-priority memories of each tier. Primers and working memories come whole, others in short.",
  },
  input: z.strictObject({
    bank: BankRef,
    include_tiers: upToFirstFault(z.array(Tier).min(1).max(64)).prefault(["working", "contextual"]),
    max_items: z.int().min(1).max(200).default(20).describe("For each tier, besides its primers."),
    expand_keys: Keys.default([]).describe("Give these keys' values in place of their summaries."),
    tags_filter: Tags.optional().describe("Has any of these."),
    location: z.string().optional().describe("Equals metadata.episode.location."),
    task: z.string().optional().describe("Equals metadata.episode.task."),
    after: Time.optional(),
    before: Time.optional(),
    branch: z
      .string()
      .max(255)
      .optional()
      .describe("In a project's bank, leave out what is tied to other branches."),
  }),
  output: z.object({
    tiers: z
      .object({
        working: z.array(ContextItem),
        contextual: z.array(ContextItem),
        longterm: z.array(ContextItem),
      })
      .partial(),
    total_items: z.int(),
  }),
});

export const getMemoryTree = declare({
  ...reads,
  name: "tool.get_memory_tree",
  summary: "Memories nested under their parents.",
  http: "POST /banks/{bank}/tools/get_memory_tree",
  mcp: {
    tool: "get_memory_tree",
    description:
      "Show memories nested by parent_key, highest priority first. Archived memories are left out.",
  },
  input: z.strictObject({
    bank: BankRef,
    root_key: Key.optional().describe(
      "Start with this key's children. Default: all memories without a parent.",
    ),
    max_depth: z.int().min(1).max(20).default(3),
    include_values: z.boolean().default(false).describe("Give values in place of summaries."),
  }),
  output: z.object({
    root: z.string().nullable(),
    tree: z.array(TreeNode),
    total_nodes: z.int().describe("Counts the top level only."),
    truncated: z.literal(true).optional().describe("Nodes were left out. Ask again with a root_key."),
  }),
});
