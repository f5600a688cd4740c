import { z } from "zod";
import { Author, Id, JsonRecord, Time, Timestamp } from "./common";
import { Memory } from "./memory";

const CHANGE_KINDS = ["created", "edited", "adjusted", "archived", "unarchived", "deleted"] as const;

/** Spread into an input that picks changes. A change must fit every field that is given. */
export const ChangeSelector = {
  key_id: Id.optional().describe("Made with this API key."),
  account_id: Id.optional().describe("Made by this person, not by their keys."),
  job: z.string().min(1).max(255).optional().describe("Made by the background job of this name."),
  run_id: z.string().min(1).max(512).optional(),
  request_id: Id.optional().describe("Made by one request, such as a batch or an earlier rollback."),
  import_id: Id.optional(),
  memory_id: Id.optional(),
  after: Time.optional().describe("Made later than this moment."),
  before: Time.optional().describe("Made earlier than this moment."),
};
export type ChangeSelector = z.infer<z.ZodObject<typeof ChangeSelector>>;

export const PastContents = Memory.pick({
  version: true,
  value: true,
  summary: true,
  description: true,
  tags: true,
  memory_type: true,
  status: true,
  parent_key: true,
  metadata: true,
  memory_at: true,
  author: true,
  written_at: true,
});
export type PastContents = z.infer<typeof PastContents>;

export const Snapshot = Memory.pick({
  version: true,
  tier: true,
  priority: true,
  status: true,
  is_archived: true,
  is_locked: true,
  is_sensitive: true,
  is_withheld: true,
  retention_policy: true,
  expires_at: true,
})
  .extend({
    document_id: z.string().nullable().optional().describe("Missing if it was not recorded."),
    contents: PastContents.nullable().describe("Null if retention or a permanent delete removed them."),
    is_cut: z
      .boolean()
      .describe(
        "The contents were long, so only the start of each text is here, and large metadata is left out.",
      ),
  })
  .meta({ id: "Snapshot" });
export type Snapshot = z.infer<typeof Snapshot>;

export const ActivityEvent = z
  .object({
    id: z.int(),
    at: Timestamp,
    bank_id: Id,
    bank_name: z.string(),
    kind: z.string().describe(`For a memory: ${CHANGE_KINDS.join(", ")}. Otherwise such as \`bank.shared\`.`),
    operation: z.string(),
    actor: Author,
    surface: z.string(),
    run_id: z.string().nullable(),
    request_id: Id,
    memory_id: Id.nullable(),
    key: z.string().nullable().describe("Null once the memory is gone."),
    description: z.string().nullable().describe("For a change of sharing or settings, what it did."),
    can_write: z.boolean().describe("You may write to the bank, which a rollback needs."),
    is_by_own_key: z.boolean().describe("A key of your account made it."),
    before: Snapshot.nullable(),
    after: Snapshot.nullable(),
  })
  .meta({ id: "ActivityEvent" });
export type ActivityEvent = z.infer<typeof ActivityEvent>;

export const AccountEvent = z
  .object({
    ...ActivityEvent.pick({
      id: true,
      at: true,
      operation: true,
      actor: true,
      surface: true,
      request_id: true,
    }).shape,
    kind: z.string().describe("Such as `key.created`, `key.revoked` or `bank.deleted`."),
    detail: JsonRecord.describe("Ids and settings, such as `key_id`. Never a secret."),
  })
  .meta({ id: "AccountEvent" });

export const Gaps = z
  .object({
    deleted: z
      .int()
      .describe("Memories that have since expired or been deleted for good. They are not listed."),
    pruned: z.int().describe("Memories whose contents of that time are no longer kept."),
  })
  .meta({ id: "Gaps" });
export type Gaps = z.infer<typeof Gaps>;
