import { type SQL, sql } from "drizzle-orm";
import { plainText } from "@/lib/contract/json";
import type { PastContents, Snapshot } from "@/lib/contract/schemas/activity";
import type { Context } from "@/lib/core/kernel/context/context";
import { eachRow } from "@/lib/db/by-bank";
import { listOf } from "@/lib/db/planner";
import type { MemoryState } from "@/lib/db/schema/events";

export interface VersionRef {
  bank_id: string;
  memory_id: string;
  version: number;
}

export type ByVersion<T> = (memoryId: string, version: number, bankId: string) => T | undefined;

const LONGEST_LISTED_TEXT = 8_000;
/** Even if it were all escapes, JSON of this size would hold more than the longest listed text. */
const LARGE_JSON_BYTES = 8 * LONGEST_LISTED_TEXT;
const LARGEST_LISTED_METADATA = 16_000;

/** A row's contents, and whether its metadata was left out. */
export type LoadedContents = PastContents & { lacks_metadata?: boolean };

const isoTime = (column: string): SQL =>
  sql.raw(`to_char(${column} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`);

const SMALL_FIELDS = sql`'tags', tags, 'memory_type', memory_type, 'status', status, 'parent_key', parent_key`;
const ORIGIN = sql`'memory_at', ${isoTime("memory_at")}, 'version', version, 'author', author, 'written_at', ${isoTime("written_at")}`;

const WHOLE = sql`jsonb_build_object(${SMALL_FIELDS}, ${ORIGIN},
  'value', value, 'summary', summary, 'description', description, 'metadata', metadata)`;

// One character more than is listed, so that `toSnapshot` can tell that there was more.
const start = (text: string): SQL => sql.raw(`left(${text}, ${LONGEST_LISTED_TEXT + 1})`);
const hasLargeMetadata = sql.raw(`octet_length(metadata::text) > ${LARGEST_LISTED_METADATA}`);
const EXCERPT = sql`jsonb_build_object(${SMALL_FIELDS}, ${ORIGIN},
  'value', case when octet_length(value::text) > ${LARGE_JSON_BYTES} then to_jsonb(${start("value #>> '{}'")}) else value end,
  'summary', ${start("summary")}, 'description', ${start("description")},
  'metadata', case when ${hasLargeMetadata} then '{}' else metadata end, 'lacks_metadata', ${hasLargeMetadata})`;

/** What a version says, apart from its time. A parent task's counts change without a version, so they are left out. */
export const SAYING = sql`jsonb_build_array(value, summary, description, tags, memory_type, status, parent_key,
  case when status is null then metadata else metadata - 'total_tasks' - 'completed_tasks' end)`;

/** Reads an expression from each version, old or current, by one index probe each. */
export async function readVersions<T>(
  ctx: Context,
  named: VersionRef[],
  expression: SQL,
): Promise<ByVersion<T>> {
  if (named.length === 0) return () => undefined;
  const refs = [...new Map(named.map((ref) => [ref.bank_id + ref.memory_id + ref.version, ref])).values()];
  const wanted = eachRow(
    refs.map(({ bank_id }) => bank_id),
    {
      memory_id: listOf(
        "uuid",
        refs.map(({ memory_id }) => memory_id),
      ),
      version: listOf(
        "int",
        refs.map(({ version }) => version),
      ),
    },
  );
  const { rows } = await ctx.db.execute<{ name: string; found: T }>(sql`
    select concat_ws(' ', wanted.memory_id, wanted.version, wanted.bank_id) as name, coalesce(
      (select ${expression} from memory_versions
        where bank_id = wanted.bank_id and memory_id = wanted.memory_id and version = wanted.version),
      (select ${expression} from memories
        where bank_id = wanted.bank_id and id = wanted.memory_id and version = wanted.version)) as found
    from ${wanted} wanted`);
  const found = new Map(rows.map((row) => [row.name, row.found]));
  return (memoryId, version, bankId) => found.get(`${memoryId} ${version} ${bankId}`) ?? undefined;
}

export function loadContents(ctx: Context, refs: VersionRef[]): Promise<ByVersion<PastContents>> {
  return readVersions(ctx, refs, WHOLE);
}

/** For lists: no more of each version leaves the database than `toSnapshot` shows. */
export function loadExcerpts(ctx: Context, refs: VersionRef[]): Promise<ByVersion<LoadedContents>> {
  return readVersions(ctx, refs, EXCERPT);
}

/** Equal for two versions that say the same as of the same time, whoever wrote them. */
export function loadDigests(ctx: Context, refs: VersionRef[]): Promise<ByVersion<string>> {
  const text = sql`${SAYING}::text || ${isoTime("memory_at")}`;
  return readVersions(ctx, refs, sql`encode(sha256(convert_to(${text}, 'UTF8')), 'base64')`);
}

export function versionsIn(
  bank_id: string,
  memory_id: string,
  states: (MemoryState | null | undefined)[],
): VersionRef[] {
  return states.flatMap((state) => (state ? [{ bank_id, memory_id, version: state.version }] : []));
}

/** A state with its contents. Long texts are cut, so that a page of them stays small. */
export function toSnapshot(
  { labels, ...settings }: MemoryState,
  loaded: LoadedContents | undefined,
  whole = false,
): Snapshot {
  const state = { ...settings, ...(labels && { document_id: labels.document_id ?? null }) };
  if (!loaded) return { ...state, contents: null, is_cut: false };
  const { lacks_metadata = false, ...contents } = loaded;
  let is_cut = lacks_metadata;
  for (const field of whole ? [] : (["value", "summary", "description"] as const)) {
    const text = plainText(contents[field]);
    if (text.length <= LONGEST_LISTED_TEXT) continue;
    contents[field] = text.slice(0, LONGEST_LISTED_TEXT).replace(/[\uD800-\uDBFF]$/, "");
    is_cut = true;
  }
  return { ...state, contents, is_cut };
}
