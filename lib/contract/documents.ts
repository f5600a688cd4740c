import { z } from "zod";
import { declare } from "./declare";
import { BankRef, Id, JsonRecord, Time, Timestamp } from "./schemas/common";
import { HeldList, Key, MAX_BATCH, Memory, Tags } from "./schemas/memory";
import { Budget } from "./schemas/recall";
import type { TagFilter } from "./task-tags";

// A document is the active memories that share a `document_id`, in order. These operations have no route of their
// own: they are what the Hindsight routes map onto.

const reads = { permission: "memory:read", effect: "read" } as const;
const writes = { permission: "memory:write", effect: "write" } as const;

const DocumentId = z.string().min(1).max(512);
const Filter = z.custom<TagFilter>((filter) => typeof filter === "object" && filter !== null).optional();
const Slice = { limit: z.int().min(0).max(1_000).default(100), offset: z.int32().min(0).default(0) };
const DocumentRef = z.strictObject({ bank: BankRef, document_id: DocumentId });

const DocumentSummary = z.object({
  id: z.string(),
  created_at: Timestamp,
  updated_at: Timestamp,
  memory_count: z.int(),
  text_length: z.int(),
  tags: z.array(z.string()),
  metadata: JsonRecord,
});

export const writeDocuments = declare({
  ...writes,
  name: "document.write",
  summary: "Replace or append to documents, all or none. Each item is one memory, with its own tags.",
  createsBank: true,
  proposable: true,
  input: z.strictObject({
    bank: BankRef,
    receipt_id: Id.optional().describe("The same items with this id again change nothing."),
    items: z
      .array(
        z.strictObject({
          text: z.string(),
          document_id: DocumentId.optional(),
          append: z.boolean().default(false),
          tags: Tags.default([]),
          metadata: JsonRecord.optional(),
          memory_at: Time.optional(),
          run_id: z.string().min(1).max(512).optional(),
        }),
      )
      .max(MAX_BATCH),
  }),
  output: z.object({ held: HeldList }),
});

export const listDocuments = declare({
  ...reads,
  name: "document.list",
  summary: "List documents, last updated first.",
  input: z.strictObject({ bank: BankRef, search: z.string().max(512).optional(), filter: Filter, ...Slice }),
  output: z.object({ documents: z.array(DocumentSummary), total: z.int() }),
});

export const getDocument = declare({
  ...reads,
  name: "document.get",
  summary: "Read a document's whole text.",
  input: DocumentRef,
  output: DocumentSummary.extend({ text: z.string() }),
});

export const retagDocument = declare({
  ...writes,
  name: "document.retag",
  summary: "Give every memory of a document these tags.",
  input: DocumentRef.extend({ tags: Tags }),
  output: z.object({ held: HeldList }),
});

export const deleteDocument = declare({
  ...writes,
  name: "document.delete",
  summary: "Delete a document's memories and their history.",
  effect: "destroy",
  input: DocumentRef,
  output: z.object({ deleted: z.int(), archived: z.int(), held: HeldList }),
});

export const listTaggedMemories = declare({
  ...reads,
  name: "document.list_memories",
  summary: "List active memories by a tag expression, newest first.",
  input: z.strictObject({
    bank: BankRef,
    search: z.string().optional(),
    document_id: DocumentId.optional(),
    filter: Filter,
    ...Slice,
  }),
  output: z.object({ memories: z.array(Memory), total: z.int() }),
});

export const recallTagged = declare({
  ...reads,
  name: "document.recall",
  summary: "Recall from one bank by a tag expression, in place of the policy of the bank's kind.",
  input: z.strictObject({
    bank: BankRef,
    query: z.string(),
    filter: Filter,
    budget: Budget.default("mid"),
    max_tokens: z.int().min(0).describe("The size limit of the texts together, in UTF-8 bytes."),
    now: Time.optional(),
  }),
  output: z.object({ results: z.array(z.object({ text: z.string(), memory: Memory })) }),
});

export const writeQueryPrimer = declare({
  ...writes,
  name: "document.write_primer",
  summary: "Create a primer that is written from its saved query, or queue one to be written again.",
  createsBank: true,
  input: z.strictObject({
    bank: BankRef,
    key: Key,
    create: z.strictObject({ summary: z.string(), tags: Tags, metadata: JsonRecord }).optional(),
  }),
  output: z.object({ receipt_id: Id }),
});

export const getReceipt = declare({
  ...reads,
  name: "document.receipt",
  summary: "Say whether the work behind a receipt is done.",
  input: z.strictObject({ bank: BankRef, id: Id }),
  output: z.object({ status: z.enum(["pending", "completed", "failed", "not_found"]) }),
});

export const getBankProfiles = declare({
  ...reads,
  name: "document.profiles",
  summary: "Read the settings that a client keeps with each of these banks.",
  input: z.strictObject({ banks: z.array(Id).max(200) }),
  output: z.object({ profiles: z.record(z.string(), JsonRecord) }),
});

export const putBankProfile = declare({
  ...writes,
  name: "document.put_profile",
  summary:
    "Merge into the settings that a client keeps with a bank. Cairn stores them and does not act on them.",
  createsBank: true,
  input: z.strictObject({ bank: BankRef, profile: JsonRecord }),
  output: z.object({ profile: JsonRecord }),
});
