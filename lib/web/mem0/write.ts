import { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import { JsonRecord } from "@/lib/contract/schemas/common";
import { ENTITY_TYPES } from "@/lib/contract/schemas/mem0";
import { MAX_BATCH } from "@/lib/contract/schemas/memory";
import { textIn } from "@/lib/core/features/extraction/source";
import { parseInput } from "@/lib/core/kernel/request/parse-input";
import { announceIfHeld } from "@/lib/core/memory/gate/gate";
import { type Handler, isEmpty } from "./call";
import { allOf, EndMoment, EntityIds, Moment, PrintedObject } from "./fields";

const Message = z.preprocess(
  (sent) => (typeof sent === "string" ? { content: sent } : sent),
  z.object({ role: z.string().default("user"), content: z.unknown().optional() }),
);

const Add = z.looseObject({
  messages: z.preprocess((sent) => [sent].flat(), z.array(Message).min(1).max(MAX_BATCH)),
  ...EntityIds,
  filters: z.strictObject(EntityIds).optional(),
  metadata: JsonRecord.optional(),
  infer: z.boolean().optional(),
  timestamp: Moment.optional(),
  expiration_date: EndMoment.nullish(),
  async_mode: z.boolean().optional(),
});

const Changes = {
  text: z.string().optional(),
  metadata: JsonRecord.optional(),
  timestamp: Moment.optional(),
  expiration_date: EndMoment.nullish(),
};
const batchOf = <Item extends z.ZodType>(item: Item) =>
  z.strictObject({ memories: z.array(item).max(MAX_BATCH) });
const Update = z.strictObject(Changes);
const BatchUpdate = batchOf(z.strictObject({ memory_id: z.string(), ...Changes }));
const BatchDelete = batchOf(z.object({ memory_id: z.string() }));
const Delete = z.strictObject({ delete_linked: z.boolean().optional() });
const DeleteAll = z.strictObject({
  ...EntityIds,
  filters: PrintedObject.optional(),
  metadata: PrintedObject.optional(),
});
const Entity = z.object({ type: z.enum(ENTITY_TYPES), name: z.string() });

function isAllText(content: unknown): boolean {
  return [content ?? ""].flat().every((part) => typeof part === "string" || textIn(part) !== "");
}

export const add: Handler = async ({ client, input }) => {
  const sent = await input(Add);
  const { messages, filters, metadata, infer, timestamp, expiration_date } = sent;
  const ids = Object.keys(EntityIds) as (keyof typeof EntityIds)[];
  const twice = ids.find((id) => sent[id] && filters?.[id] && sent[id] !== filters[id]);
  if (twice) throw new CairnError("invalid_input", `${twice} and filters.${twice} differ. Send one.`);

  const added = await client.addMem0Memories({
    messages: messages.map(({ role, content }) => ({ role, text: textIn(content) })),
    ...Object.fromEntries(ids.map((id) => [id, sent[id] ?? filters?.[id]])),
    metadata,
    infer,
    timestamp,
    expires_at: expiration_date ?? undefined,
  });
  const unused = Object.keys(sent).filter(
    (name) => !(name in Add.shape) && sent[name] && !isEmpty(sent[name]),
  );
  const warnings = [
    ...(added.warnings ?? []),
    ...unused.slice(0, 20).map((name) => `${name.slice(0, 80)} has no effect in Cairn.`),
    ...(messages.every(({ content }) => isAllText(content)) ? [] : ["Only the text of a message is kept."]),
  ];
  return { status: "SUCCEEDED", ...added, ...(warnings.length > 0 && { warnings }) };
};

export const update: Handler = async ({ client, path: { id = "" }, input }) => {
  const { expiration_date, ...changes } = await input(Update);
  const { results, held, warnings } = await client.updateMem0Memories({
    memories: [{ id, ...changes, expires_at: expiration_date }],
  });
  announceIfHeld(held);
  return { ...results[0], text: results[0]?.memory, warnings };
};

function report(verb: string, count: number, held: unknown[]): object {
  const waiting = held.length > 0 ? ` ${held.length} more wait for a person's review.` : "";
  return { message: `${verb} ${count} ${count === 1 ? "memory" : "memories"} successfully.${waiting}`, held };
}

export const updateBatch: Handler = async ({ client, input }) => {
  const memories = (await input(BatchUpdate)).memories.map(({ memory_id, expiration_date, ...changes }) => ({
    id: memory_id,
    ...changes,
    expires_at: expiration_date,
  }));
  const { results, held } = await client.updateMem0Memories({ memories });
  return report("Updated", results.length, held);
};

export const remove: Handler = async ({ client, path: { id = "" }, input }) => {
  if ((await input(Delete)).delete_linked)
    throw new CairnError("invalid_input", "delete_linked is not supported. Delete each memory by its id.");
  const { deleted, held } = await client.deleteMem0Memories({ ids: [id] });
  announceIfHeld(held);
  return report("Deleted", deleted, held);
};

export const removeBatch: Handler = async ({ client, input }) => {
  const ids = (await input(BatchDelete)).memories.map(({ memory_id }) => memory_id);
  const { deleted, held } = await client.deleteMem0Memories({ ids });
  return report("Deleted", deleted, held);
};

export const removeAll: Handler = async ({ client, input }) => {
  const { filters, ...beside } = await input(DeleteAll);
  const { deleted, held } = await client.clearMem0Memories({ filters: allOf(filters, beside) });
  return report("Deleted", deleted, held);
};

export const removeEntity: Handler = async ({ client, path }) => {
  const { deleted, held } = await client.deleteMem0Entity(parseInput(Entity, path));
  return report("Deleted", deleted, held);
};
