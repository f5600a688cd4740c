import { randomUUID } from "node:crypto";
import type { LanguageModelMiddleware } from "ai";
import type { MemoryScope, PreparedTask } from "../task/memory";
import type { TaskIdentity } from "../task/types";
import {
  afterEachStep,
  fingerprintOf,
  type Params,
  textOf,
  upToLastUserMessage,
  withBlock,
} from "./model-call";

/** All that a user's bank holds is taken for a fact about them, which the model's answers are not. */
function withoutUsers(scope: MemoryScope): MemoryScope | undefined {
  const banks = scope.config.banks.filter((bank) => !bank.startsWith("user-"));
  return banks.length > 0 ? scope.scope({ banks, recall: false, primers: [] }) : undefined;
}

/**
 * Puts recalled memory before the user's last message, and retains the final answer if the scope says so, though never
 * in a user's bank. Give `nodeId` to name the task; left out, each turn of a conversation is a task.
 */
export function memoryMiddleware(
  scope: MemoryScope,
  identity: Partial<TaskIdentity> = {},
): LanguageModelMiddleware {
  const { runId = randomUUID(), nodeId, iteration } = identity;
  const retaining = withoutUsers(scope);
  const tasks = new WeakMap<Params, { recalled: PreparedTask; retained?: PreparedTask }>();

  return {
    specificationVersion: "v3",

    async transformParams({ params }) {
      const conversation = upToLastUserMessage(params);
      const message = conversation.at(-1);
      if (!message) return params;
      const task = {
        runId,
        iteration,
        nodeId: nodeId ?? `turn-${fingerprintOf(conversation)}`,
        prompt: textOf(message.content),
      };
      const recalled = await scope.prepare(task);
      const withMemory = withBlock(params, recalled.recall.block);
      tasks.set(withMemory, { recalled, retained: await retaining?.prepare(task) });
      return withMemory;
    },

    ...afterEachStep((params, { text, reason, isLast }) => {
      const task = tasks.get(params);
      if (!isLast) return;
      if (reason === "stop" && text !== "") task?.retained?.complete(text);
      if (nodeId === undefined) task?.recalled.release();
    }),
  };
}
