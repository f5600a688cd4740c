import { useOperation } from "@/components/data/hooks";
import { endOf } from "./key-standing";

/**
 * History names a key by its name alone. This gives `wanted` if no other working key has it, and else the first of
 * "wanted 2", "wanted 3" and so on that is free.
 */
export function useFreeKeyName(wanted: string, ownId?: string): string {
  const keys = useOperation("listKeys", { limit: 200 }).data?.keys ?? [];
  const taken = new Set(
    keys.filter((key) => key.id !== ownId && !endOf(key)).map(({ name }) => name.toLowerCase()),
  );
  let name = wanted;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${wanted} ${copy}`;
  return name;
}
