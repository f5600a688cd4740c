import { z } from "zod";
import { MOST_GIVEN } from "./capture";
import { declare } from "./declare";
import { BankRef, Id, Time } from "./schemas/common";
import { RecallRequest } from "./schemas/recall";

const Text = z.string().max(100_000);
const InConversation = z.strictObject({
  bank: BankRef,
  conversation: z
    .string()
    .min(1)
    .max(200)
    .describe("The client's id for the conversation, and so its run's id."),
  branch: z.string().min(1).max(1000).optional().describe("The git branch that it works on."),
});

export const getConversationContext = declare({
  name: "conversation.context",
  summary: "Give a coding agent what it should know at the start of a conversation, or for one prompt.",
  http: "POST /banks/{bank}/conversation-context",
  permission: "memory:read",
  effect: "read",
  input: InConversation.extend({
    capture_bank: BankRef.optional().describe("Also search the turns that were captured there."),
    opening: z.boolean().default(false).describe("Give the primers and the memories that matter most."),
    prompt: Text.optional().describe("Give what is relevant to this."),
    given: z
      .array(z.string().max(64))
      .max(MOST_GIVEN)
      .default([])
      .describe("From the earlier replies that the model still sees. These are not given again."),
    compacted_at: Time.optional().describe("The conversation's own turns are given only from before this."),
    time_zone: RecallRequest.shape.time_zone,
  }),
  output: z.object({
    context: z.string().describe("The text for the model. Empty when there is nothing to add."),
    given: z.array(z.string()).describe("Stands for the memories in `context`."),
    trace_id: Id.nullable(),
  }),
});

export const captureTurn = declare({
  name: "conversation.capture",
  summary:
    "Keep a prompt and its answer for 90 days, without their credentials. The same again changes nothing.",
  http: "POST /banks/{bank}/turns",
  permission: "memory:write",
  effect: "write",
  input: InConversation.extend({
    at: Time.describe("When the prompt was sent. A further answer with the same time is added to its turn."),
    prompt: Text.optional(),
    answer: Text.optional(),
  }),
  output: z.object({ key: z.string().nullable().describe("Null if there was nothing to keep.") }),
});
