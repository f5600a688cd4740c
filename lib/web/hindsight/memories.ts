import { randomUUID } from "node:crypto";
import { DateTime } from "luxon";
import { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import { type JsonObject, plainText } from "@/lib/contract/json";
import { Id, upToFirstFault } from "@/lib/contract/schemas/common";
import type { Memory } from "@/lib/contract/schemas/memory";
import { MAX_BATCH, Tags } from "@/lib/contract/schemas/memory";
import { Budget } from "@/lib/contract/schemas/recall";
import type { TagFilter } from "@/lib/contract/task-tags";
import { parseInput } from "@/lib/core/kernel/request/parse-input";
import { type Handler, Slice, unlessNoBank } from "./call";
import { Groups, Match, TagList, tagFilter } from "./tags";

// Cairn does not sort memories into Hindsight's fact types.
const FACT_TYPE = "world";

/** Hindsight reads a time without a zone as UTC. */
const Moment = z
  .string()
  .transform((text, check) => {
    if (text === "unset" || text === "") return undefined;
    // Python prints a time with a space where ISO 8601 has a T.
    const time = DateTime.fromISO(text.replace(" ", "T"), { zone: "utc" });
    if (time.isValid && /^\d{4}-?\d\d-?\d\d/.test(text)) return time.toJSDate().toISOString();
    check.addIssue("must be an ISO 8601 time");
    return z.NEVER;
  })
  .nullish();

const TextBlock = z.object({ type: z.literal("text"), text: z.string() });

const Content = z
  .union(
    [z.string(), upToFirstFault(z.array(TextBlock))],
    "must be text or a list of text blocks. Cairn keeps no images or files",
  )
  .transform((content) =>
    typeof content === "string" ? content : content.map(({ text }) => text).join("\n\n"),
  )
  .pipe(z.string().regex(/\S/, "must not be blank"));

const Item = z.object({
  content: Content,
  context: z.string().nullish(),
  metadata: upToFirstFault(z.record(z.string(), z.string())).nullish(),
  tags: TagList.nullish(),
  document_id: z.string().nullish(),
  update_mode: z.enum(["replace", "append"]).nullish(),
  timestamp: Moment,
});

const Retain = z.object({
  items: upToFirstFault(z.array(Item)),
  async: z.boolean().nullish(),
  document_tags: TagList.nullish(),
  operation_id: Id.nullish(),
});

const Shared = z.object({ items: z.array(z.unknown()).max(MAX_BATCH), document_tags: Tags });

const Recall = z
  .object({
    query: z.string().regex(/\S/, "must not be blank"),
    budget: Budget.nullish(),
    max_tokens: z.int().min(0).nullish(),
    tags: TagList.nullish(),
    tags_match: Match.nullish(),
    tag_groups: Groups.nullish(),
    query_timestamp: Moment,
  })
  .refine(
    ({ tags, tag_groups }) => !(tags?.length && tag_groups?.length),
    "Send tags or tag_groups, not both",
  );

const Listing = z.object({
  q: z.string().optional(),
  type: z.string().optional(),
  document_id: z.string().optional(),
  tags: TagList.optional(),
  tags_match: Match.default("any"),
  ...Slice,
});

export function stringMetadata({ context: _context, ...metadata }: JsonObject): Record<string, string> {
  return Object.fromEntries(Object.entries(metadata).map(([name, value]) => [name, plainText(value)]));
}

function fieldsOf({ id, document_id, tags, metadata }: Memory): object {
  const context = typeof metadata.context === "string" ? metadata.context : null;
  return { id, context, document_id, tags, metadata: stringMetadata(metadata) };
}

/** Everything is stored and indexed before the reply, so an async retain is complete when first polled. */
export const retain: Handler = async ({ client, bank, bank_id, body }) => {
  const request = await body(Retain);
  // Both are checked before each item gets its own copy of the tags.
  const { document_tags } = parseInput(Shared, {
    items: request.items,
    document_tags: [...new Set(request.document_tags)],
  });
  const items = request.items.map(
    ({ content, context, metadata, tags, document_id, update_mode, timestamp }, index) => {
      if (update_mode === "append" && !document_id) {
        throw new CairnError(
          "invalid_input",
          `items[${index}].document_id is required with update_mode "append".`,
        );
      }
      return {
        text: content,
        document_id: document_id || undefined,
        append: update_mode === "append",
        tags: [...new Set([...(tags ?? []), ...document_tags])],
        metadata: { ...metadata, ...(context ? { context } : {}) },
        memory_at: timestamp ?? undefined,
        run_id: metadata?.run?.slice(0, 512) || undefined,
      };
    },
  );
  const operation_id = request.async ? (request.operation_id ?? randomUUID()) : undefined;
  const written = await client.writeDocuments({ bank, items, receipt_id: operation_id });
  return {
    success: true,
    bank_id,
    items_count: items.length,
    async: request.async === true,
    operation_id,
    ...written,
  };
};

/** A token counts as one byte, except for Smithers' note search, which sizes its cap in real tokens for whole JSON records. */
function bytesFor(tokens: number, filter: TagFilter | undefined): number {
  return JSON.stringify(filter ?? null).includes('"smithers:record:')
    ? Math.min(tokens, 2 ** 20) * 8
    : tokens;
}

export const recall: Handler = async ({ client, bank, body }) => {
  const { query, budget, max_tokens, tags, tags_match, tag_groups, query_timestamp } = await body(Recall);
  const filter = tag_groups?.length ? { and: tag_groups } : tagFilter(tags, tags_match ?? "any");
  const { results } = await client
    .recallTagged({
      bank,
      query,
      filter,
      budget: budget ?? undefined,
      max_tokens: bytesFor(max_tokens ?? 4096, filter),
      now: query_timestamp ?? undefined,
    })
    .catch(unlessNoBank({ results: [] }));
  return {
    results: results.map(({ text, memory }) => ({
      ...fieldsOf(memory),
      text,
      type: FACT_TYPE,
      mentioned_at: memory.memory_at,
    })),
  };
};

export const listMemories: Handler = async ({ client, bank, query }) => {
  const { q, type, document_id, tags, tags_match, limit, offset } = query(Listing);
  if (type && type !== FACT_TYPE) return { items: [], total: 0, limit, offset };
  const { memories, total } = await client
    .listTaggedMemories({
      bank,
      search: q,
      document_id: document_id || undefined,
      filter: tagFilter(tags, tags_match),
      limit,
      offset,
    })
    .catch(unlessNoBank({ memories: [], total: 0 }));
  const items = memories.map((memory) => ({
    ...fieldsOf(memory),
    text: plainText(memory.value),
    date: memory.memory_at,
    fact_type: FACT_TYPE,
  }));
  return { items, total, limit, offset };
};

export const getOperation: Handler = async ({ client, bank, id }) => {
  const { status } = await client.getReceipt({ bank, id }).catch(unlessNoBank({ status: "not_found" }));
  return {
    operation_id: id,
    status,
    error_message: status === "failed" ? "See the Jobs page of the dashboard." : null,
  };
};
