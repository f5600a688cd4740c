import { z } from "zod";
import { MemoryPreview } from "./memory";

export const FoundMemory = z
  .object({
    ...MemoryPreview.shape,
    bank_name: z.string(),
    matched: z.array(z.string()).describe("The words that matched, as its key, summary or excerpt has them."),
    is_outdated: z.boolean().describe("A later memory has probably replaced it."),
  })
  .meta({ id: "FoundMemory" });
export type FoundMemory = z.infer<typeof FoundMemory>;

export const Relation = z.enum([
  "conflicts_newer",
  "conflicts_older",
  "replaced_by",
  "replaces",
  "parent",
  "child",
  "links_to",
  "linked_from",
  "before",
  "after",
  "similar",
]);
export type Relation = z.infer<typeof Relation>;

export const Related = z.object({
  relation: Relation.describe("`before` and `after` are its neighbours in a run or document."),
  detail: z.string().nullable().describe("Why two memories conflict, or the type of a link."),
  memory: MemoryPreview,
});
export type Related = z.infer<typeof Related>;
