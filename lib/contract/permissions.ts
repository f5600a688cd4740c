export const PERMISSIONS = [
  "memory:read",
  "memory:write",
  "memory:propose",
  "memory:review",
  "memory:sensitive",
  "bank:manage",
  "key:manage",
  "admin",
  "full",
] as const;

export type Permission = (typeof PERMISSIONS)[number];

export const PERMISSION_MEANINGS: Record<Permission, string> = {
  "memory:read": "Read, search and recall memories.",
  "memory:write": "Write, archive and delete memories. Includes reading.",
  "memory:propose": "Suggest changes, which wait in the review inbox.",
  "memory:review": "Lock memories, settle proposals and roll back changes.",
  "memory:sensitive": "Read memories marked sensitive.",
  "bank:manage": "Create, rename, share, configure and delete banks.",
  "key:manage": "Create, change, rotate and revoke keys no stronger than this one.",
  admin: "Manage accounts and the instance. Works only while the key's owner is an admin.",
  full: "Everything that the key's owner can do.",
};

export const KEY_ROLES = {
  viewer: ["memory:read"],
  coworker: ["memory:read", "memory:write"],
  proposer: ["memory:read", "memory:propose"],
  auditor: [],
  admin: ["full"],
} as const satisfies Record<string, readonly Permission[]>;

export function grants(held: readonly Permission[], wanted: Permission): boolean {
  if (held.includes("full") || held.includes(wanted)) return true;
  return held.includes("memory:write") && (wanted === "memory:read" || wanted === "memory:propose");
}
