import { z } from "zod";
import { declare } from "./declare";
import { PERMISSIONS } from "./permissions";
import { ApiKey, NewApiKey, ToolPolicy, ToolRule } from "./schemas/api-key";
import { BankRef, Id, NextCursor, PageInput, Time } from "./schemas/common";

const KeyPage = z.object({ keys: z.array(ApiKey), next_cursor: NextCursor });

const Name = z.string().trim().min(1, "must not be blank").max(200);
const Permissions = z.array(z.enum(PERMISSIONS)).max(32);
const User = z.string().min(1).max(250);

export const createKey = declare({
  name: "key.create",
  summary: "Create an API key. A key passes its own limits on, and never makes one stronger than itself.",
  http: "POST /keys",
  permission: "key:manage",
  effect: "write",
  input: z.strictObject({
    name: Name,
    permissions: Permissions.optional(),
    role: z
      .enum(["viewer", "coworker", "proposer", "auditor", "admin"])
      .default("viewer")
      .describe("Sets the permissions when none are given."),
    banks: z.array(BankRef).min(1, "must name a bank; leave it out to allow every bank").max(200).nullish(),
    user: User.nullish().describe("Limit the key to this user and their sessions."),
    tool_policy: ToolPolicy.optional(),
    protect_history: z.boolean().optional().describe("The key's deletes only archive."),
    expires_at: Time.nullish(),
  }),
  output: NewApiKey,
});

export const listKeys = declare({
  name: "key.list",
  summary: "List your keys, newest first.",
  http: "GET /keys",
  permission: "key:manage",
  effect: "read",
  input: z.strictObject(PageInput),
  output: KeyPage,
});

export const getKey = declare({
  name: "key.get",
  summary: "Read one of your keys, without its secret.",
  http: "GET /keys/{id}",
  permission: "key:manage",
  effect: "read",
  input: z.strictObject({ id: Id }),
  output: ApiKey,
});

export const listAllKeys = declare({
  name: "key.list_all",
  summary: "List every account's keys, newest first.",
  http: "GET /admin/keys",
  permission: "admin",
  effect: "read",
  input: z.strictObject(PageInput),
  output: KeyPage,
});

export const updateKey = declare({
  name: "key.update",
  summary:
    "Rename a key or change its limits, at once. What is left out stays. A key never makes one stronger than itself.",
  http: "PATCH /keys/{id}",
  permission: "key:manage",
  effect: "write",
  input: z.strictObject({
    id: Id,
    name: Name.optional(),
    permissions: Permissions.optional(),
    banks: z
      .array(BankRef)
      .min(1, "must name a bank; send null to allow every bank")
      .max(200)
      .nullish()
      .describe("Null allows every bank."),
    user: User.nullish().describe("Null allows every user."),
    tool_policy: z
      .strictObject({ record: ToolRule, update: ToolRule, forget: ToolRule })
      .partial()
      .optional(),
    protect_history: z.boolean().optional().describe("The key's deletes only archive."),
    expires_at: Time.nullish().describe("Null: it never expires."),
  }),
  output: ApiKey,
});

export const rotateKey = declare({
  name: "key.rotate",
  summary: "Give a key a new secret. The old one stops working at once.",
  http: "POST /keys/{id}/rotate",
  permission: "key:manage",
  effect: "write",
  input: z.strictObject({ id: Id }),
  output: NewApiKey,
});

export const revokeKey = declare({
  name: "key.revoke",
  summary: "Revoke a key at once. An admin can revoke anyone's.",
  http: "DELETE /keys/{id}",
  permission: "key:manage",
  effect: "destroy",
  input: z.strictObject({ id: Id }),
  output: ApiKey,
});
