import { z } from "zod";
import type { JsonObject } from "@/lib/contract/json";
import { JsonRecord } from "@/lib/contract/schemas/common";
import type { Handler } from "./call";
import { allOf, EndMoment, EntityIds, Moment } from "./fields";

const Off = z.literal(false, "is not supported. Leave it out").optional();
const Names = z.array(z.string()).max(1_000).optional();
const Paging = { page: z.int().min(1).default(1), page_size: z.int().min(1).optional() };

const Selection = z.strictObject({
  filters: JsonRecord.optional(),
  ...EntityIds,
  metadata: JsonRecord.optional(),
  categories: Names,
  start_date: Moment.optional(),
  end_date: EndMoment.optional(),
  fields: Names,
  top_k: z.int().optional(),
  limit: z.int().optional(),
  show_expired: Off,
  enable_graph: Off,
});

const Search = Selection.extend({
  query: z.string(),
  threshold: z.number().optional(),
  rerank: z.boolean().optional(),
  latest_only: z.boolean().optional(),
  reference_date: Moment.optional(),
  // Every search is by words as well.
  keyword_search: z.boolean().optional(),
  filter_memories: Off,
});
const Listing = Selection.extend({ ...Paging, latest_only: Off });
const Entities = z.strictObject(Paging);

function filtersOf(sent: z.output<typeof Selection>): JsonObject {
  const { filters, user_id, agent_id, app_id, run_id, metadata, categories, start_date, end_date } = sent;
  const created_at = { ...(start_date && { gte: start_date }), ...(end_date && { lt: end_date }) };
  return allOf(filters, { user_id, agent_id, app_id, run_id, metadata, categories, created_at });
}

function withFields(results: object[], fields: string[] | undefined): object[] {
  if (!fields?.length) return results;
  const isWanted = ([name]: [string, unknown]): boolean => name === "id" || fields.includes(name);
  return results.map((result) => Object.fromEntries(Object.entries(result).filter(isWanted)));
}

function pageLinks(
  url: URL,
  page: number,
  hasMore: boolean,
): { next: string | null; previous: string | null } {
  const linkTo = (number: number): string => {
    const link = new URL(url);
    link.searchParams.set("page", String(number));
    return link.href;
  };
  return { next: hasMore ? linkTo(page + 1) : null, previous: page > 1 ? linkTo(page - 1) : null };
}

/** The clients report `user_email` to Mem0's analytics, so it holds the account's id and no address. */
export const ping: Handler = async ({ accountId }) => ({
  status: "ok",
  org_id: "cairn",
  project_id: accountId,
  user_email: accountId,
});

export const search: Handler = async ({ client, input }) => {
  const sent = await input(Search);
  const { query, threshold, rerank, latest_only } = sent;
  const { results, warnings } = await client.searchMem0Memories({
    query,
    filters: filtersOf(sent),
    top_k: sent.top_k ?? sent.limit,
    threshold,
    rerank,
    latest_only,
    now: sent.reference_date,
  });
  return { results: withFields(results, sent.fields), warnings };
};

export const list: Handler = async ({ client, url, input }) => {
  const sent = await input(Listing);
  const { count, has_more, results } = await client.listMem0Memories({
    filters: filtersOf(sent),
    page: sent.page,
    page_size: sent.page_size ?? sent.top_k ?? sent.limit,
  });
  return { count, ...pageLinks(url, sent.page, has_more), results: withFields(results, sent.fields) };
};

export const get: Handler = ({ client, path: { id = "" } }) => client.getMem0Memory({ id });

export const history: Handler = async ({ client, path: { id = "" } }) =>
  (await client.getMem0History({ id })).changes;

/** Everything is stored before `add` replies, so its event is complete when first polled. */
export const event: Handler = async ({ client, path: { id = "" } }) => {
  const { created_at, results } = await client.getMem0Event({ id });
  return { id, event_type: "ADD", status: "SUCCEEDED", results, created_at, completed_at: created_at };
};

/** With no page size it lists them all, because the clients' `reset` deletes only what one reply names. */
export const entities: Handler = async ({ client, url, input }) => {
  const { page, page_size } = await input(Entities);
  const all = (await client.listMem0Entities()).entities;
  const size = page_size ?? all.length;
  return {
    count: all.length,
    ...pageLinks(url, page, page * size < all.length),
    results: all.slice((page - 1) * size, page * size),
  };
};
