import { z } from "zod";
import { isPlainObject } from "@/lib/contract/json";
import { upToFirstFault } from "@/lib/contract/schemas/common";
import type { TagFilter, TagMatch } from "@/lib/contract/task-tags";

const MAX_GROUPS = 1_000;

export const Match = z.enum(["any", "all", "any_strict", "all_strict", "exact"]);
export const TagList = upToFirstFault(z.array(z.string()).max(1_000));

const Group: z.ZodType<TagFilter> = z.lazy(() =>
  z.union(
    [
      z.object({ tags: TagList, match: Match.nullish().transform((match) => match ?? undefined) }),
      z.object({ and: z.array(Group) }),
      z.object({ or: z.array(Group) }),
      z.object({ not: Group }),
    ],
    "must be {tags, match?}, {and: [...]}, {or: [...]} or {not: ...}",
  ),
);

/** Counts groups as they were sent, since parsing a great many bad ones would fill memory. */
function countIn(groups: unknown): number {
  if (!Array.isArray(groups)) return 0;
  if (groups.length > MAX_GROUPS) return groups.length;
  return groups.reduce<number>((count, group) => {
    if (!isPlainObject(group)) return count + 1;
    const { and, or, not } = group;
    return count + 1 + countIn(and) + countIn(or) + (isPlainObject(not) ? countIn([not]) : 0);
  }, 0);
}

export const Groups = z
  .unknown()
  .refine((groups) => countIn(groups) <= MAX_GROUPS, `must hold at most ${MAX_GROUPS} groups`)
  .pipe(z.array(Group));

/** No tags is no filter, except under `exact`, where it asks for untagged memories. */
export function tagFilter(tags: string[] | null | undefined, match: TagMatch): TagFilter | undefined {
  return tags?.length || match === "exact" ? { tags: tags ?? [], match } : undefined;
}
