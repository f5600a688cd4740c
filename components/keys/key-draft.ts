import type { InputOf } from "@/lib/contract";
import { KEY_DEFAULTS } from "@/lib/contract/key-defaults";
import type { Permission } from "@/lib/contract/permissions";
import type { ApiKey, ToolPolicy } from "@/lib/contract/schemas/api-key";

const DAY_MS = 24 * 3_600_000;

/** As `days`, keeps the expiry that a key has. */
export const SAME_EXPIRY = "same";

export interface KeyPreset {
  name?: string;
  /** Bank ids. */
  banks?: string[];
  user?: string;
}

export interface KeyDraft {
  name: string;
  permissions: Permission[];
  banks: string[];
  user: string;
  /** Empty for a key that never expires. */
  days: string;
  protect_history: boolean;
  tool_policy: ToolPolicy;
}

export function newDraft({ name = "", banks = [], user = "" }: KeyPreset = {}): KeyDraft {
  return {
    name,
    banks,
    user,
    ...KEY_DEFAULTS,
    days: "",
    tool_policy: { record: "allow", update: "allow", forget: "allow" },
  };
}

export function toKeyInput(
  { banks, user, days, ...settings }: KeyDraft,
  now = Date.now(),
): InputOf<"createKey"> {
  return {
    ...settings,
    banks: banks.length > 0 ? banks : null,
    user: user.trim() || null,
    expires_at: Number(days) ? new Date(now + Number(days) * DAY_MS).toISOString() : null,
  };
}

export function draftOf({
  name,
  permissions,
  banks,
  user,
  expires_at,
  protect_history,
  tool_policy,
}: ApiKey): KeyDraft {
  const days = expires_at ? SAME_EXPIRY : "";
  return { name, permissions, banks: banks ?? [], user: user ?? "", days, protect_history, tool_policy };
}

/** Only what was edited, so that saving a new name cannot put back a limit that was changed meanwhile. */
export function toKeyChanges(key: ApiKey, draft: KeyDraft): InputOf<"updateKey"> {
  const before = draftOf(key);
  const input = toKeyInput(draft);
  const isEdited = (field: keyof KeyDraft): boolean =>
    JSON.stringify(draft[field]) !== JSON.stringify(before[field]);
  const fields = ["name", "permissions", "banks", "user", "protect_history", "tool_policy"] as const;
  return {
    id: key.id,
    ...Object.fromEntries(fields.filter(isEdited).map((field) => [field, input[field]])),
    ...(isEdited("days") && { expires_at: input.expires_at }),
  };
}
