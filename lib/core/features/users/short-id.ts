import { eq, type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { plainText } from "@/lib/contract/json";
import { isUuid } from "@/lib/contract/schemas/common";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";

const LENGTH = 8;

/** What a block shows of an id: its end, since ids made at about the same time start alike. */
export function shortId(id: string): string {
  return id.slice(-LENGTH);
}

/** The rows of `memories` with this id, whole or short. */
export function hasId(id: string): SQL {
  return isUuid(id) ? eq(memories.id, id) : sql`right(${memories.id}::text, ${LENGTH}) = ${id.toLowerCase()}`;
}

export function ambiguousId(facts: readonly MemoryRow[], field: "id" | "key"): CairnError {
  const choices = facts
    .slice(0, 5)
    .map(({ id, value }) => `${id} (${JSON.stringify(plainText(value).slice(0, 80))})`);
  return new CairnError(
    "invalid_input",
    `${field} fits more than one fact. Send as id one of ${choices.join(", ")}.`,
    {
      fields: [field],
    },
  );
}
