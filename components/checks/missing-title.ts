import { isGeneratedKey } from "@/components/memory/title";

/** What stands for an expected memory that cannot be read. */
export function missingTitleOf(key: string): string {
  return isGeneratedKey(key) ? "A memory that was deleted or is hidden from you" : key;
}
