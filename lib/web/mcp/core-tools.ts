import { z } from "zod";
import { contract, type OutputOf } from "@/lib/contract";
import { CairnError } from "@/lib/contract/errors";
import { plainText } from "@/lib/contract/json";
import type { ContextItem } from "@/lib/contract/schemas/curation";
import { Tier } from "@/lib/contract/schemas/memory";
import { cutToBytes } from "@/lib/contract/utf8";
import { parseInput } from "@/lib/core/kernel/request/parse-input";
import { RESULT_SIZE, sizeOf } from "./fit-result";
import { toToolSchema } from "./json-schema";
import type { Arguments, Tool } from "./tool";

// The small set. Its tools have the names of the full set's, take less, and give back little but text.

const OPENING_ITEMS = 20;
const PAGE_BYTES = RESULT_SIZE.core - 1_500;

const Key = z.string().min(1, "must not be empty").describe("The memory's key, from recall.");
const ReadArguments = z.strictObject({
  key: Key,
  offset: z.int().min(0).default(0).describe("Where to go on in a long text."),
});

function pageOf(text: string, offset: number): string {
  let page = cutToBytes(text.slice(offset), PAGE_BYTES);
  // Escapes make the JSON longer than the text.
  while (sizeOf(page) > PAGE_BYTES) page = cutToBytes(page, Math.floor(Buffer.byteLength(page) * 0.9));
  return page;
}

const readMemory: Partial<Tool> = {
  description: "Read one memory whole, when recall gave only part of it.",
  parameters: toToolSchema(ReadArguments, "input"),
  toInput: (args, { bank }) => ({ bank, key: parseInput(ReadArguments, args).key }),
  toResult(output, _input, args) {
    const { key, value, memory_at, is_archived, recording } = output as OutputOf<"readMemory">;
    const [whole, offset] = [plainText(value), Number(args.offset ?? 0)];
    const text = pageOf(whole, offset);
    const end = offset + text.length;
    return {
      key,
      date: memory_at.slice(0, 10),
      ...(recording && { recording }),
      ...(is_archived && { archived: true }),
      text,
      ...(end < whole.length && { more: `The text goes on. Call again with offset ${end}.` }),
    };
  },
};

const deleteMemory: Partial<Tool> = {
  description:
    "Forget a memory that is wrong or no longer wanted. To correct one, call remember with its key in replaces.",
  declaration: contract.deleteMemoryByKey,
  parameters: toToolSchema(z.strictObject({ key: Key }), "input"),
  toResult(output, { key }) {
    const { deleted, archived } = output as OutputOf<"deleteMemoryByKey">;
    if (deleted || archived) return { success: true, ...(archived && { archived: true }) };
    throw new CairnError(
      "not_found",
      `This bank has no key ${JSON.stringify(key)}, so nothing was forgotten. Use a key from recall.`,
    );
  },
};

function textRow({ key, memory_at, summary, value }: ContextItem): Arguments {
  return { key, date: memory_at.slice(0, 10), text: value === undefined ? summary : plainText(value) };
}

const getMemoryContext: Partial<Tool> = {
  description:
    "Read the standing instructions (primers) and the most important memories, at the start of a task.",
  parameters: toToolSchema(z.strictObject({}), "input"),
  toInput: (_args, { bank, branch = "main" }) => ({
    bank,
    branch,
    include_tiers: Tier.options,
    max_items: OPENING_ITEMS + 1,
  }),
  toResult(output) {
    const items = Object.values((output as OutputOf<"getMemoryContext">).tiers).flat();
    const others = items
      .filter(({ is_primer }) => !is_primer)
      .sort((a, b) => b.priority - a.priority || b.memory_at.localeCompare(a.memory_at));
    return {
      primers: items.filter(({ is_primer }) => is_primer).map(textRow),
      memories: others.slice(0, OPENING_ITEMS).map(textRow),
      ...(others.length > OPENING_ITEMS && { more: "There are more memories. Use recall to search them." }),
    };
  },
};

const loadContext: Partial<Tool> = {
  parameters: toToolSchema(
    z.strictObject({ query: z.string().optional().describe("The task at hand.") }),
    "input",
  ),
  toResult: (output) => ({ block: (output as OutputOf<"loadContext">).block }),
};

const memory: Partial<Tool> = {
  toResult(output) {
    const { outcome, message, id } = output as OutputOf<"callMemoryTool">;
    return { outcome, message, id };
  },
};

const OF_ANYONE = { recall: {}, remember: {}, read_memory: readMemory, delete_memory: deleteMemory };
const OF_BANKS = { ...OF_ANYONE, get_memory_context: getMemoryContext, list_banks: {} };
const OF_A_USER = { ...OF_ANYONE, load_context: loadContext, memory };

/** A schema for each result would double the size of the list, and tell a model nothing that it will not see. */
export function coreTools(all: Tool[], isForUser: boolean): Tool[] {
  return Object.entries<Partial<Tool>>(isForUser ? OF_A_USER : OF_BANKS).map(([name, changes]) => ({
    ...(all.find((tool) => tool.name === name) as Tool),
    ...changes,
    result: undefined,
  }));
}
