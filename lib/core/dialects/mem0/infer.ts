import type { ParsedInput } from "@/lib/contract/declare";
import type * as contract from "@/lib/contract/mem0";
import { withoutQuotedBlocks } from "@/lib/contract/task-digest";
import { askForFacts } from "@/lib/core/features/extraction/ask-for-facts";
import { inChunks } from "@/lib/core/features/extraction/source";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { type ChatModel, chatModelOf } from "@/lib/core/kernel/models/chat";
import { describeModelFailure, withDeadline } from "@/lib/core/kernel/models/model-error";

type Request = ParsedInput<typeof contract.addMem0Memories>;

/** The texts to store, and how they were arrived at, in words for the caller. */
export interface Inferred {
  texts: string[];
  message: string;
}

/** The caller is waiting, so a slow LLM is given up on long before a job would. */
const WAIT_MS = 45_000;
const USER_ROLES = ["user", "human"];
const INSTRUCTING_ROLES = ["system", "developer"];

async function extract(
  llm: ChatModel,
  messages: Request["messages"],
  at: Date,
  signal: AbortSignal,
): Promise<string[]> {
  const entries = messages.map(({ role, text }, index) => ({
    id: String(index),
    text: `${role}: ${text}`,
    at,
    tags: [],
  }));
  const texts: string[] = [];
  for (const chunk of inChunks(entries, llm.maxInputChars))
    texts.push(...(await askForFacts(llm, chunk, [], signal)).map(({ text }) => text));
  return texts;
}

/** It may wait for the LLM, so it runs before the transaction opens. */
export async function inferTexts(cairn: Cairn, { messages, infer, timestamp }: Request): Promise<Inferred> {
  const said = messages
    .map(({ role, text }) => ({ role: role.toLowerCase(), text: infer ? withoutQuotedBlocks(text) : text }))
    .filter(({ role, text }) => !INSTRUCTING_ROLES.includes(role) && text.trim() !== "");
  if (!infer)
    return { texts: said.map(({ text }) => text), message: "Each message was kept as it was sent." };

  const ownWords = (reason: string): Inferred => ({
    texts: said.filter(({ role }) => USER_ROLES.includes(role)).map(({ text }) => text),
    message: `${reason} Nothing was inferred: the user's own messages were kept as they were sent, and no others.`,
  });
  const llm = chatModelOf(cairn);
  if (!llm) return ownWords("This server has no LLM.");
  const at = timestamp ? new Date(timestamp) : cairn.clock();
  return withDeadline(WAIT_MS, (signal) => extract(llm, said, at, signal)).then(
    (texts) => ({ texts, message: "The LLM inferred these memories from the messages." }),
    (error) => ownWords(describeModelFailure(error)),
  );
}
