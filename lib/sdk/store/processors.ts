import { CairnError } from "@/lib/contract/errors";
import type { Json } from "@/lib/contract/json";
import {
  CHARACTERS_PER_TOKEN,
  isSummary,
  isWorthSummarizing,
  KEPT_MESSAGES,
  SUMMARY_INSTRUCTION,
  transcript,
} from "@/lib/contract/summaries";
import type { MemoryStore } from "./types";

/** Runs in the caller's process, over the whole store. The server has the same three as durable jobs. */
export interface MemoryProcessor {
  name: string;
  process(store: MemoryStore): Promise<void>;
}

export interface SummaryAgent {
  run(prompt: string): unknown;
}

export function TtlGarbageCollector(): MemoryProcessor {
  return {
    name: "TtlGarbageCollector",
    async process(store) {
      await store.deleteExpiredFacts();
    },
  };
}

/** Drops each thread's oldest messages until the rest fit, at four characters a token. A summary stays, as the only copy of what it replaced. */
export function TokenLimiter(maxTokens: number): MemoryProcessor {
  if (!Number.isFinite(maxTokens) || maxTokens < 0) {
    throw new CairnError("invalid_input", "maxTokens must be a finite number, 0 or more.");
  }
  return {
    name: "TokenLimiter",
    async process(store) {
      for (const { threadId } of await store.listThreads()) {
        const maxSize = maxTokens * CHARACTERS_PER_TOKEN;
        const messages = (await store.listMessages(threadId))
          .map(({ id, role, contentJson }) => ({
            id,
            size: contentJson.length,
            stays: isSummary({ role, content: JSON.parse(contentJson) as Json }),
          }))
          // No number of dropped messages would make room for such a summary.
          .filter(({ stays, size }) => !stays || size <= maxSize);
        let size = messages.reduce((total, message) => total + message.size, 0);
        const dropped: string[] = [];
        for (const message of messages.filter(({ stays }) => !stays)) {
          if (size <= maxSize) break;
          size -= message.size;
          dropped.push(message.id);
        }
        await store.deleteMessages(threadId, dropped);
      }
    },
  };
}

/** Replaces all but each thread's newest two messages with the agent's summary of them. */
export function Summarizer(agent: SummaryAgent): MemoryProcessor {
  return {
    name: "Summarizer",
    async process(store) {
      for (const { threadId } of await store.listThreads()) {
        const older = (await store.listMessages(threadId)).slice(0, -KEPT_MESSAGES);
        if (!isWorthSummarizing(older)) continue;
        const lines = transcript(
          older.map(({ role, contentJson }) => ({ role, content: JSON.parse(contentJson) as Json })),
        );
        const text = summaryText(await agent.run(`${SUMMARY_INSTRUCTION}\n\n${lines}`));
        // Saved before anything is deleted, so a failure between the two loses nothing.
        await store.saveMessage({
          id: `summary-${crypto.randomUUID()}`,
          threadId,
          role: "system",
          contentJson: JSON.stringify({ type: "summary", text }),
          createdAtMs: older[0]?.createdAtMs,
        });
        await store.deleteMessages(
          threadId,
          older.map(({ id }) => id),
        );
      }
    },
  };
}

function summaryText(reply: unknown): string {
  const fields = Object(reply) as { text?: unknown; output?: unknown };
  const candidates = [reply, fields.text, fields.output];
  const text =
    candidates.find((candidate) => typeof candidate === "string") ??
    (reply == null ? "" : JSON.stringify(reply));
  if (text.trim() === "") throw new Error("The agent gave an empty summary, so the messages were kept.");
  return text;
}
