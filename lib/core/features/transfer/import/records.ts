import { z } from "zod";
import { Author, Id, JsonRecord, JsonValue, Time } from "@/lib/contract/schemas/common";
import { Key, LinkType, MemoryFields, MemoryKind, VersionNumber } from "@/lib/contract/schemas/memory";
import { MessageId, MessageWrite } from "@/lib/contract/schemas/store";
import { SessionName, UserName } from "@/lib/contract/schemas/user";
import type { MemoryItem } from "../items";

export const IMPORT_OPERATION = "memory.import";

// What readers must come up with. Writable fields are those of the API, so an import can store nothing that it cannot.

const Stamps = z.object({ version: VersionNumber.max(1e9), author: Author, written_at: Time }).partial();

export const VersionRecord = MemoryFields.extend({
  ...Stamps.shape,
  value: JsonValue,
  replaced_at: Time.optional(),
});
export type VersionRecord = z.infer<typeof VersionRecord>;

/** What only a new memory takes from a file. One that is already in the bank keeps its own. */
const Origin = z
  .object({
    id: Id,
    kind: MemoryKind,
    is_withheld: z.boolean(),
    document_position: z.int().min(0).max(1e9),
    access_count: z.int().min(0).max(1e9),
    last_accessed_at: Time.nullable(),
    created_at: Time,
    updated_at: Time,
    history: z.array(VersionRecord),
  })
  .partial();

export const MemoryRecord = VersionRecord.extend({ ...Origin.shape, key: Key.optional() });
export type MemoryRecord = z.infer<typeof MemoryRecord>;

export type Owner = Pick<StagedMemory, "user" | "session">;

export function ownerName({ user, session }: Owner): string {
  return JSON.stringify([user, session]);
}

export const Owner = z.object({ user_id: UserName.optional(), run_id: SessionName.optional() });

export const LinkRecord = z.strictObject({ from: Key, type: LinkType, to: Key });
export type LinkRecord = z.infer<typeof LinkRecord>;

export const ThreadRecord = z.strictObject({
  id: Id,
  title: z.string().nullish(),
  metadata: JsonRecord.optional(),
  created_at: Time.optional(),
  messages: z.array(MessageWrite.extend({ id: MessageId })),
});
export type ThreadRecord = z.infer<typeof ThreadRecord>;

export interface StagedMemory extends Pick<MemoryItem, "section" | "fate"> {
  place: string | null;
  memory: MemoryRecord & { key: string };
  /** Its key was made from its contents, as the file gave none. */
  isKeyless?: boolean;
  isOldVersion?: boolean;
  /** The file had several current records with its key. */
  repeatsKey?: boolean;
  /** A person has rewritten this section in the bank. Their text is kept unless the file has changed there too. */
  edit?: "kept" | "replaced";
  user?: string;
  session?: string;
}

export interface StagedLink {
  place: string | null;
  link: LinkRecord;
}

/** What a record may set on a memory that is already in the bank. */
export function writableFields(record: VersionRecord): MemoryFields {
  return Object.fromEntries(
    Object.entries(record).filter(([name]) => name in MemoryFields.shape && !(name in Origin.shape)),
  );
}
