import { z } from "zod";
import { Snapshot } from "./activity";
import { Author, Cursor, Id, NextCursor } from "./common";

export const Resolution = z.strictObject({
  key: z.string().min(1).max(4096),
  bank_id: Id.optional().describe("Needed when two banks of a rollback have a conflict of this key."),
  to: z
    .enum(["original", "theirs"])
    .default("original")
    .describe("`original` is the item's `target`, and `theirs` is the item's `theirs`."),
  if_event: z.int().optional().describe("The item's `last_event`. A memory changed since stays a conflict."),
});
export type Resolution = z.infer<typeof Resolution>;

export const RollbackOptions = {
  dry_run: z.boolean().default(false).describe("Report what would happen, and change nothing."),
  resolve: z.array(Resolution).max(10_000).default([]).describe("Conflicts to roll back all the same."),
  limit: z.int().min(0).max(200).default(50).describe("How many `items` to describe."),
  cursor: Cursor.optional(),
};

export const RollbackItem = z
  .object({
    bank_id: Id,
    bank_name: z.string(),
    id: Id,
    key: z.string(),
    action: z.enum(["archive", "restore"]),
    conflict: z
      .enum(["edited_since", "edited_between", "locked"])
      .nullable()
      .describe("Why it is left as it is. Null if it is rolled back."),
    edited_by: Author.nullable(),
    last_event: z.int(),
    current: Snapshot.describe("The memory as the rollback found it."),
    target: Snapshot.describe("What rolling it back gives."),
    theirs: Snapshot.nullable().describe("For `edited_between`: as the other editor left it."),
  })
  .meta({ id: "RollbackItem" });
export type RollbackItem = z.infer<typeof RollbackItem>;

export const Unrecoverable = z.object({
  id: Id,
  key: z.string().nullable(),
  reason: z
    .enum(["deleted", "pruned", "cycle"])
    .describe(
      "`deleted` covers expiry. `pruned`: the old version is gone. `cycle`: it would be its own parent or dependency.",
    ),
});
export type Unrecoverable = z.infer<typeof Unrecoverable>;

/** What a rollback undoes besides memories. */
export const PART_KINDS = ["link", "claim", "proposal", "message", "thread", "check", "profile"] as const;
export type PartKind = (typeof PART_KINDS)[number];

export const RollbackReport = z.object({
  changed: z.array(z.string()).describe("The keys of the memories that were, or would be, rolled back."),
  conflicts: z.array(z.string()).describe("The keys of those left as they are, for a person to decide."),
  others: z
    .array(z.object({ kind: z.enum(PART_KINDS), count: z.int() }))
    .describe("What else was, or would be, rolled back."),
  unrecoverable: z.array(Unrecoverable),
  hidden: z.int().describe("Sensitive memories that were left alone because you may not read them."),
  dry_run: z.boolean(),
  rollback_id: Id.nullable().describe("Roll this back as `request_id` to undo it. Null if nothing changed."),
  bank_ids: z.array(Id).describe("The banks in which something was rolled back."),
  preview: z.string().describe("Stands for this outcome. See `if_preview`."),
  items: z.array(RollbackItem).describe("Conflicts first. Page through them in a dry run."),
  next_cursor: NextCursor,
});
export type RollbackReport = z.infer<typeof RollbackReport>;
