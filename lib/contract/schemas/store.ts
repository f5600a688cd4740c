import { z } from "zod";
import { Author, Id, JsonRecord, JsonValue, Time, Timestamp } from "./common";

export const NamespaceKind = z.enum(["workflow", "agent", "user", "global"]);
export type NamespaceKind = z.infer<typeof NamespaceKind>;

export const Namespace = z.object({ kind: NamespaceKind, id: z.string() });
export type Namespace = z.infer<typeof Namespace>;

/** A namespace is a bank: `workflow:deploy` is the bank `workflow-deploy`. */
export function bankOfNamespace({ kind, id }: Namespace): string {
  return `${kind}-${id}`;
}

export function namespaceOfBank(name: string): Namespace | undefined {
  const kind = NamespaceKind.options.find((candidate) => name.startsWith(`${candidate}-`));
  return kind && { kind, id: name.slice(kind.length + 1) };
}

export function formatNamespace({ kind, id }: Namespace): string {
  return `${kind}:${id.replaceAll("%", "%25").replaceAll(":", "%3A")}`;
}

/** Text that starts with no known kind is the id of a `global` namespace. */
export function parseNamespace(text: string): Namespace {
  const kind = NamespaceKind.options.find((candidate) => text.startsWith(`${candidate}:`));
  if (!kind) return { kind: "global", id: text };
  const id = text.slice(kind.length + 1).replace(/%(25|3A)/g, (_, code) => (code === "25" ? "%" : ":"));
  return { kind, id };
}

export const Provenance = z
  .strictObject({
    run_id: z.string().min(1).max(512),
    node_id: z.string().max(512),
    iteration: z.int().min(0),
  })
  .partial();
export type Provenance = z.infer<typeof Provenance>;

const InBank = {
  bank_id: Id,
  namespace: z.string().nullable().describe("Null in a bank whose name is not that of a namespace."),
};

export const Entry = z
  .object({
    ...InBank,
    id: Id,
    key: z.string(),
    value: JsonValue,
    version: z.int(),
    ttl_ms: z.number().nullable().describe("Counted from `updated_at`."),
    expires_at: Timestamp.nullable(),
    provenance: Provenance.nullable(),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: "StoreFact" });
export type Entry = z.infer<typeof Entry>;

export const Thread = z
  .object({
    ...InBank,
    id: Id,
    title: z.string().nullable(),
    metadata: JsonRecord,
    message_count: z.int(),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: "Thread" });
export type Thread = z.infer<typeof Thread>;

export const MessageId = z.string().min(1).max(512);

export const MessageWrite = z.strictObject({
  id: MessageId.optional().describe("A known id replaces that message, which keeps its place and time."),
  role: z.string().min(1).max(64),
  content: JsonValue,
  created_at: Time.optional().describe(
    "Places it after the last message of this time or earlier. Default: last.",
  ),
  provenance: Provenance.optional(),
  metadata: JsonRecord.optional(),
});
export type MessageWrite = z.infer<typeof MessageWrite>;

export const Message = z
  .object({
    id: z.string(),
    thread_id: Id,
    position: z.int().describe("From 1, with no gaps."),
    role: z.string(),
    content: JsonValue,
    provenance: Provenance.nullable(),
    metadata: JsonRecord,
    created_at: Timestamp,
  })
  .meta({ id: "Message" });
export type Message = z.infer<typeof Message>;

export const NoteId = z.string().min(1).max(256);
export const NoteStatus = z
  .string()
  .min(1)
  .max(64)
  .describe("By convention `pending`, `accepted` or `rejected`.");

export const Note = z
  .object({
    ...InBank,
    id: z.string(),
    memory_id: Id,
    body: z.string(),
    kind: z.string().nullable(),
    tags: z.array(z.string()),
    author: z.string().nullable().describe("As its writer gave it."),
    written_by: Author,
    status: z.string(),
    status_changed_at: Timestamp.nullable(),
    is_superseded: z.boolean().describe("An accepted note replaces it."),
    supersedes: z.array(z.string()),
    provenance: Provenance.nullable(),
    created_at: Timestamp,
  })
  .meta({ id: "Note" });
export type Note = z.infer<typeof Note>;

export const NoteFilters = {
  status: z
    .array(NoteStatus)
    .max(32)
    .default(["accepted"])
    .describe("Any of these. `any` matches every status."),
  include_superseded: z.boolean().default(false),
  kind: z.string().max(128).optional(),
};

export const LineageEntry = z.object({
  memory_id: Id,
  key: z.string(),
  excerpt: z.string(),
  status: z.string().nullable().describe("Null for a memory that is not a note."),
  is_superseded: z.boolean(),
  written_by: Author,
  created_at: Timestamp,
  supersedes: z.array(Id),
  derived_from: z.array(Id),
});
export type LineageEntry = z.infer<typeof LineageEntry>;
