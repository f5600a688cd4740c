import { randomUUID } from "node:crypto";
import { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import { plainText } from "@/lib/contract/json";
import { JsonRecord } from "@/lib/contract/schemas/common";
import type { Memory } from "@/lib/contract/schemas/memory";
import { isInForce } from "@/lib/core/memory/rows/live";
import { type Call, type Handler, Slice, unlessNoBank } from "./call";
import { TagList } from "./tags";

// A mental model is a primer: its id is the key, its name the summary, and its settings are in the metadata.

const DEFAULT_MAX_TOKENS = 2048;

const Create = z.object({
  id: z.string().nullish(),
  name: z.string(),
  source_query: z.string().regex(/\S/, "must not be blank"),
  tags: TagList.nullish(),
  max_tokens: z.int().min(256).max(8192).nullish(),
  trigger: JsonRecord.nullish(),
});
const Update = Create.extend({
  name: Create.shape.name.nullish(),
  source_query: Create.shape.source_query.nullish(),
});

const Listing = z.object({
  tags: TagList.default([]),
  tags_match: z.enum(["any", "all", "exact"]).default("any"),
  detail: z.string().optional(),
  ...Slice,
});

function toModel(
  bank_id: string,
  { key, summary, value, tags, metadata, written_at, created_at }: Memory,
): object {
  const { source_query = "", max_tokens = DEFAULT_MAX_TOKENS, trigger } = metadata;
  const content = plainText(value);
  return {
    id: key,
    bank_id,
    name: summary ?? key,
    source_query,
    content,
    tags,
    max_tokens,
    trigger,
    last_refreshed_at: written_at,
    created_at,
  };
}

function settingsOf({ source_query, max_tokens, trigger }: z.output<typeof Update>): Memory["metadata"] {
  return {
    ...(source_query ? { source_query } : {}),
    ...(max_tokens ? { max_tokens } : {}),
    ...(trigger ? { trigger } : {}),
  };
}

function isServed(memory: Memory): boolean {
  return memory.kind === "primer" && isInForce(memory) && !memory.is_sensitive;
}

async function requirePrimer({ client, bank, id }: Call): Promise<Memory> {
  const memory = await client.getMemoryByKey({ bank, key: id });
  if (!isServed(memory))
    throw new CairnError("not_found", `This bank has no mental model ${JSON.stringify(id)}.`);
  return memory;
}

export const createModel: Handler = async ({ client, bank, body }) => {
  const sent = await body(Create);
  const key = sent.id || randomUUID();
  const create = { summary: sent.name, tags: sent.tags ?? [], metadata: settingsOf(sent) };
  return {
    mental_model_id: key,
    operation_id: (await client.writeQueryPrimer({ bank, key, create })).receipt_id,
  };
};

export const listModels: Handler = async ({ client, bank, bank_id, query }) => {
  const { tags, tags_match, detail, limit, offset } = query(Listing);
  const { primers } = await client.listPrimers({ bank }).catch(unlessNoBank({ primers: [] }));
  const matches = (held: string[]): boolean => {
    if (tags_match === "any") return tags.some((tag) => held.includes(tag));
    return (
      tags.every((tag) => held.includes(tag)) &&
      (tags_match === "all" || held.every((tag) => tags.includes(tag)))
    );
  };
  const found = primers.filter((primer) => isServed(primer) && (tags.length === 0 || matches(primer.tags)));
  return {
    total: found.length,
    limit,
    offset,
    items: found.slice(offset, offset + limit).map((primer) => ({
      ...toModel(bank_id, primer),
      ...(detail === "metadata" ? { content: undefined } : {}),
    })),
  };
};

export const getModel: Handler = async (call) => toModel(call.bank_id, await requirePrimer(call));

export const updateModel: Handler = async (call) => {
  const sent = await call.body(Update);
  const { id, version, metadata } = await requirePrimer(call);
  const fields = {
    summary: sent.name ?? undefined,
    tags: sent.tags ?? undefined,
    metadata: { ...metadata, ...settingsOf(sent) },
  };
  return toModel(
    call.bank_id,
    await call.client.updateMemory({ bank: call.bank, id, if_version: version, ...fields }),
  );
};

export const clearModel: Handler = async (call) => {
  const { id } = await requirePrimer(call);
  return toModel(call.bank_id, await call.client.updateMemory({ bank: call.bank, id, value: "" }));
};

export const refreshModel: Handler = async (call) => {
  const { key } = await requirePrimer(call);
  return {
    operation_id: (await call.client.writeQueryPrimer({ bank: call.bank, key })).receipt_id,
    status: "queued",
  };
};

export const deleteModel: Handler = async (call) => {
  await call.client.deleteMemory({ bank: call.bank, id: (await requirePrimer(call)).id });
  return { status: "deleted" };
};
