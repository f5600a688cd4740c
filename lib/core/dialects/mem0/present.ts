import { type SQL, sql } from "drizzle-orm";
import { plainText } from "@/lib/contract/json";
import type { Mem0Memory } from "@/lib/contract/schemas/mem0";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import type { Place } from "./places";

/** An agent's or an app's id is a tag, such as `agent:planner`. An imported memory has it in its metadata. */
export type Labelled = "agent" | "app";

export function labelTag(type: Labelled, name: string): string {
  return `${type}:${name}`;
}

function labelOf({ id, key, tags, metadata }: MemoryRow, type: Labelled): string | null {
  const prefix = labelTag(type, "");
  const imported = key === id ? null : (metadata[`${type}_id`] ?? null);
  const tagged = tags.find((tag) => tag.startsWith(prefix))?.slice(prefix.length);
  return tagged ?? (imported === null ? null : plainText(imported));
}

/** `labelOf`, for a row of `memories`. */
export function labelColumn(type: Labelled): SQL<string | null> {
  const prefix = labelTag(type, "");
  return sql.raw(`coalesce(
    (select substr(tag, ${prefix.length + 1}) from unnest(memories.tags) tag where starts_with(tag, '${prefix}') limit 1),
    case when memories.key <> memories.id::text then memories.metadata ->> '${type}_id' end)`) as SQL<
    string | null
  >;
}

export const TEXT_COLUMN = sql<string>`(${memories.value} #>> '{}')`;

/** A user's own memory belongs to no run of Mem0's, whichever run wrote it. */
export function runOf(place: Place, run_id: string | null): string | null {
  return place.user === null ? run_id : place.session_name;
}

/** Gives the function that shows a memory of one of these places in Mem0's shape. */
export function presenterFor(places: Place[]): (row: MemoryRow) => Mem0Memory {
  const byId = new Map(places.map((place) => [place.id, place]));
  return (row) => {
    const place = byId.get(row.bank_id) as Place;
    return {
      id: row.id,
      memory: plainText(row.value),
      user_id: place.user,
      agent_id: labelOf(row, "agent"),
      app_id: labelOf(row, "app"),
      run_id: runOf(place, row.run_id),
      metadata: row.metadata,
      categories: row.tags.filter((tag) => !/^(agent|app):/.test(tag)),
      // Mem0 names the last day on which a memory is served.
      expiration_date: row.expires_at && new Date(row.expires_at.getTime() - 1).toISOString().slice(0, 10),
      created_at: row.created_at.toISOString(),
      updated_at: row.updated_at.toISOString(),
    };
  };
}
