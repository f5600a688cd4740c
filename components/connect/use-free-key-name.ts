import { useOperation } from "@/components/data/hooks";

/**
 * History names a key by its name alone. This gives `wanted` if no other key has it, revoked ones aside, and else the first of
 * "wanted 2", "wanted 3" and so on that is free.
 */
export function useFreeKeyName(wanted: string, ownId?: string): string {
  const keys = useOperation("listKeys", { limit: 200 }).data?.keys ?? [];
  const taken = new Set(
    keys.filter((key) => key.id !== ownId && !key.revoked_at).map(({ name }) => name.toLowerCase()),
  );
  let name = wanted;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${wanted} ${copy}`;
  return name;
}
