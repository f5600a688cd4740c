import { z } from "zod";
import { declare } from "./declare";
import { FoundMemory, Related } from "./schemas/browse";
import { BankRef, Id } from "./schemas/common";
import { IfVersion, Memory, MemoryFields, MemoryFilters } from "./schemas/memory";
import { RecallRequest } from "./schemas/recall";

const reads = { permission: "memory:read", effect: "read", access: "public" } as const;

export const searchMemories = declare({
  ...reads,
  name: "memory.search",
  summary: "Search banks in the order of recall. It leaves no trace and counts as no use.",
  http: "POST /search",
  input: MemoryFilters.omit({
    search: true,
    parent_key: true,
    document_id: true,
    include_children: true,
  }).extend({
    query: z.string().describe("A question or some words. Empty, the latest memories are listed."),
    exact: z.boolean().default(false).describe("Find the query as literal text, the latest first."),
    banks: z.array(BankRef).max(200).default([]).describe("Ids or names."),
    all_banks: z
      .boolean()
      .optional()
      .describe(
        "Also search the banks that recall does when it is given none. Default: only if `banks` is empty.",
      ),
    time_zone: RecallRequest.shape.time_zone.describe("For dates in the query. Default: UTC."),
    limit: z.int().min(1).max(200).default(20),
  }),
  output: z.object({
    memories: z
      .array(FoundMemory)
      .describe(
        "What recall would rank, then whatever else holds all of the query's words, such as a primer.",
      ),
    has_more: z.boolean(),
    notes: z.array(z.string()).describe("Such as a corrected spelling."),
  }),
});

export const listRelated = declare({
  ...reads,
  name: "memory.related",
  summary:
    "List the memories that conflict with one, replaced it, are linked to it or say something similar.",
  http: "GET /banks/{bank}/memories/{id}/related",
  input: z.strictObject({ bank: BankRef, id: Id }),
  output: z.object({ related: z.array(Related), has_more: z.boolean() }),
});

export const correctNote = declare({
  name: "note.correct",
  summary: "Put a note with other text in place of one, keeping its settings.",
  permission: "account",
  effect: "write",
  input: MemoryFields.omit({ metadata: true }).extend({
    bank: BankRef,
    id: Id,
    value: z.string(),
    if_version: IfVersion.optional(),
  }),
  output: Memory,
});
