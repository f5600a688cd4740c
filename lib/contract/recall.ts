import { z } from "zod";
import { declare } from "./declare";
import { BankRef, Id, JsonValue } from "./schemas/common";
import { Replaces, SimilarMemory } from "./schemas/conflict";
import { HeldList, Tags } from "./schemas/memory";
import { Banks, Recalled, RecallRequest, WhyNotReason } from "./schemas/recall";

export * from "./checks";
export * from "./primers";
export * from "./traces";

const reads = { permission: "memory:read", effect: "read" } as const;
const writes = { permission: "memory:write", effect: "write", proposable: true } as const;

export const recall = declare({
  ...reads,
  name: "recall",
  summary: "Rank memories for a query and pack the best into a prompt block.",
  http: "POST /recall",
  input: RecallRequest,
  output: Recalled.extend({ trace_id: Id.nullable().describe("Null if none of the banks exists yet.") }),
});

export const previewRecall = declare({
  ...reads,
  name: "recall.preview",
  summary: "Recall without leaving a trace or counting as a use, and also list what fell below the limit.",
  http: "POST /recall/preview",
  input: RecallRequest,
  output: Recalled.extend({
    left_out: Recalled.shape.results,
    examined: z.int().describe("How many candidates were scored."),
    duration_ms: z.number(),
  }),
});

export const explainRecall = declare({
  ...reads,
  name: "recall.explain",
  summary: "Name the filter, rank or budget that keeps one memory out of a recall.",
  http: "POST /recall/why-not",
  input: RecallRequest.extend({ memory: z.strictObject({ bank: BankRef, id: Id }) }),
  output: z.object({ reason: WhyNotReason, explanation: z.string(), rank: z.int().nullable() }),
});

const Name = z.string().trim().min(1, "must not be blank").max(255);
const TaskWrite = z.strictObject({
  banks: Banks.describe("Every one is written, or none. A new name creates its bank."),
  tags: Tags.default([]).describe("The task's configured tags."),
  iteration: z.int().min(0).default(0),
  context: z.string().max(2000).optional().describe("Where this came from, kept in its metadata."),
});
const Saved = z.object({
  saved: z.boolean().describe("False if it waits for review, or held nothing but a quoted memory block."),
  banks: z.array(z.string()),
  memories: z.array(z.object({ id: Id, key: z.string(), bank: z.string() })),
  held: HeldList,
});

export const remember = declare({
  ...writes,
  name: "remember",
  summary: "Save something that an agent learned, under task memory's tag rules.",
  http: "POST /remember",
  input: TaskWrite.extend({
    tags: Tags.default([]).describe("The task's configured tags, and topics that a recall can require."),
    content: z.string().refine((text) => text.trim() !== "", "must not be blank"),
    tool_tags: Tags.default([]).describe("Tags that a task's model chose from the task vocabulary."),
    run_id: Name.optional().describe("Appends to this run's document."),
    node: Name.optional().describe("The task's id."),
    idempotency_key: Name.optional().describe("The tool call's id. The same call again saves nothing more."),
    replaces: Replaces,
  }),
  output: Saved.extend({
    key: z.string().nullable().describe("The memory's key in the first bank. Null if it was not saved."),
    similar: z
      .array(SimilarMemory)
      .describe(
        "Other memories on the same matter. To retire one, send the text again with its key in `replaces`.",
      ),
  }),
});

export const retain = declare({
  ...writes,
  name: "retain",
  summary: "Append a finished task's output to its run's document. The same output again changes nothing.",
  http: "POST /retain",
  input: TaskWrite.extend({ run_id: Name, node: Name.describe("The task's id."), output: JsonValue }),
  output: Saved,
});
