import { z } from "zod";
import { Author, Id, JsonRecord, JsonValue, Time, Timestamp } from "./common";

export const Tier = z.enum(["working", "contextual", "longterm"]);
export const MemoryType = z.enum(["flat", "hierarchical"]);
export const Status = z.enum(["pending", "running", "completed", "failed", "blocked"]);
export const MemoryKind = z.enum(["memory", "primer", "note", "fact"]);
export const RetentionPolicy = z.enum(["permanent", "session", "auto"]);
export type Tier = z.infer<typeof Tier>;
export type MemoryType = z.infer<typeof MemoryType>;
export type Status = z.infer<typeof Status>;
export type MemoryKind = z.infer<typeof MemoryKind>;
export type RetentionPolicy = z.infer<typeof RetentionPolicy>;

export const MAX_TAGS = 64;
export const MAX_BATCH = 1_000;
const CENTURY_MS = 100 * 365 * 24 * 3_600_000;

/** In UTF-16 units, what the highest setting allows. A write checks the setting itself. */
const LONGEST_KEY = 2 * 640;

export const Key = z
  .string()
  .min(1, "must not be empty")
  .refine(
    (key) => key.length <= LONGEST_KEY,
    "is longer than 512 characters, the default limit for a key. Shorten it",
  )
  .describe("Unique in its bank.");
const Tag = z.string().min(1, "must not be empty").max(256);
export const Tags = z.array(Tag).max(MAX_TAGS);
export const Priority = z.int().describe("Clamped to 1-100. Higher comes first.");
export const VersionNumber = z.int32().min(1);
export const IfVersion = z
  .int32()
  .min(0)
  .describe("The version that you last read; any other gives 409. 0 means that the key must be new.");

/** What a write can set. Omitted fields keep their stored values; sent ones are replaced whole. */
export const MemoryFields = z
  .strictObject({
    value: JsonValue,
    summary: z.string().nullable(),
    description: z.string().nullable(),
    tags: Tags,
    tier: Tier,
    priority: Priority,
    memory_type: MemoryType,
    parent_key: Key.nullable(),
    status: Status.nullable(),
    metadata: JsonRecord,
    memory_at: Time.describe("When it happened. Sending `value` without it sets it to now."),
    is_archived: z.boolean(),
    is_locked: z.boolean().describe("An agent's change to a locked memory waits for review."),
    is_sensitive: z.boolean().describe("Hidden from callers without `memory:sensitive`."),
    retention_policy: RetentionPolicy,
    document_id: z
      .string()
      .min(1)
      .max(512)
      .nullable()
      .describe("Memories of one document keep their order in it."),
    run_id: z.string().min(1).max(512).nullable(),
    source_task_id: z.string().max(512).nullable(),
    access_count: z.int32().min(0).max(1_000_000_000),
    last_accessed_at: Time.nullable(),
    ttl_ms: z
      .int()
      .min(1)
      .max(CENTURY_MS)
      .nullable()
      .describe("Delete it this long from now. Null keeps it."),
    expires_at: Time.nullable(),
  })
  .partial();
export type MemoryFields = z.infer<typeof MemoryFields>;

export const MemoryWrite = MemoryFields.extend({
  key: Key.optional().describe("Left out, the memory's id is its key."),
  if_version: IfVersion.optional(),
});
export type MemoryWrite = z.infer<typeof MemoryWrite>;

/** The fields that history keeps. Changing any other makes no version. */
const Contents = z.object({
  value: JsonValue,
  summary: z.string().nullable(),
  description: z.string().nullable(),
  tags: z.array(z.string()),
  memory_type: MemoryType,
  parent_key: z.string().nullable(),
  status: Status.nullable(),
  metadata: JsonRecord,
  memory_at: Timestamp,
});

export const Memory = z
  .object({
    id: Id,
    bank_id: Id,
    key: z.string(),
    ...Contents.shape,
    tier: Tier,
    priority: z.int(),
    kind: MemoryKind,
    is_archived: z.boolean(),
    is_locked: z.boolean(),
    is_sensitive: z.boolean(),
    is_withheld: z.boolean().describe("A pending, rejected or superseded note, which is never recalled."),
    retention_policy: RetentionPolicy,
    document_id: z.string().nullable(),
    document_position: z.int().nullable(),
    run_id: z.string().nullable(),
    source_task_id: z.string().nullable(),
    access_count: z.int(),
    last_accessed_at: Timestamp.nullable(),
    expires_at: Timestamp.nullable(),
    version: z.int(),
    author: Author.describe("Who wrote this version."),
    written_at: Timestamp.describe("When this version was written."),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: "Memory" });
export type Memory = z.infer<typeof Memory>;

export const MemoryPreview = Memory.omit({ value: true, metadata: true, description: true })
  .extend({ excerpt: z.string().describe("The start of the value, or the part around the search's match.") })
  .meta({ id: "MemoryPreview" });
export type MemoryPreview = z.infer<typeof MemoryPreview>;

export const Version = z
  .object({
    id: Id,
    memory_id: Id,
    version: z.int(),
    ...Contents.shape,
    tier: Tier,
    priority: z.int(),
    author: Author,
    written_at: Timestamp,
    replaced_at: Timestamp,
  })
  .meta({ id: "Version" });
export type Version = z.infer<typeof Version>;

export const Held = z.object({ key: z.string(), proposal_id: Id });
export type Held = z.infer<typeof Held>;
export const HeldList = z.array(Held).describe("Changes that were not made, and wait in the review inbox.");

const Scope = z.enum(["active", "archived", "all"]);

/** Spread into the input of anything that searches. Filters combine with AND. */
export const SearchFilters = {
  search: z
    .string()
    .optional()
    .describe("A literal, case-insensitive part of the key, description, summary or value."),
  tags: Tags.optional().describe("Has any of these."),
  tier: Tier.optional(),
  memory_type: MemoryType.optional(),
  status: Status.optional(),
  scope: Scope.default("active"),
  after: Time.optional().describe("`memory_at` is this or later."),
  before: Time.optional().describe("`memory_at` is this or earlier."),
};

export const MemoryFilters = z.strictObject({
  ...SearchFilters,
  kind: MemoryKind.optional(),
  parent_key: Key.optional(),
  document_id: z.string().optional(),
  include_children: z.boolean().default(true),
});
export type MemoryFilters = z.infer<typeof MemoryFilters>;

export const MemorySort = z.enum([
  "memory_at",
  "updated_at",
  "priority",
  "key",
  "author",
  "last_accessed_at",
  "access_count",
]);
export type MemorySort = z.infer<typeof MemorySort>;

export const LinkType = z.string().min(1).max(128).describe("Such as `supersedes` or `derived_from`.");
export const Link = z.object({
  type: z.string(),
  from_id: Id,
  from_key: z.string(),
  to_id: Id,
  to_key: z.string(),
});
export type Link = z.infer<typeof Link>;
