import type { LanguageModelMiddleware, Tool } from "ai";
import { z } from "zod";
import {
  FactScope,
  memoryToolDescription,
  memoryToolParameters,
  type ToolArguments,
  ToolOp,
} from "@/lib/contract/schemas/memory-tool";
import { ChatSession, type ChatToolResult, type UserMemoryOptions } from "./chat-session";
import {
  afterEachStep,
  fingerprintOf,
  type Params,
  type Prompt,
  textOf,
  upToLastUserMessage,
  withBlock,
} from "./model-call";

const { op, scope, key, id, content } = memoryToolParameters.properties;
const ToolInput = z.strictObject({
  op: ToolOp.describe(op.description),
  scope: FactScope.describe(scope.description),
  key: z.string().nullish().describe(key.description),
  id: z.string().nullish().describe(id.description),
  content: z.string().nullish().describe(content.description),
});

const ONLY_THE_USERS_WORDS =
  "Record only what the user has said, never your own statements or promises. When asked to forget something, call this with its key or id from the memory context.";

export interface UserMemory {
  middleware: LanguageModelMiddleware;
  tools: { memory: Tool<ToolArguments, ChatToolResult> };
}

interface Turn {
  fingerprint: string;
  /** Undefined if memory was away. */
  block: Promise<string | undefined>;
  /** The model has replied, so the same prompt again is a new turn and no retry. */
  hasReply: boolean;
  isOutdated: boolean;
}

/** The user's messages since the model last spoke. Earlier ones were saved in their own turns, and may since be forgotten. */
function newlySaid(conversation: Prompt): string[] {
  const start = conversation.findLastIndex(({ role }) => role !== "user") + 1;
  return conversation.slice(start).map((message) => textOf(message.content));
}

/** Memory for a chat with one user: a middleware for `wrapLanguageModel`, and `tools` for `generateText` or `streamText`. */
export function userMemory(options: UserMemoryOptions): UserMemory {
  const chat = new ChatSession(options);
  const turnOf = new WeakMap<Params, Turn>();
  let latest: Turn | undefined;

  function findTurn(params: Params, conversation: Prompt): Turn {
    const fingerprint = fingerprintOf(conversation);
    const followsTools = params.prompt.slice(conversation.length).some(({ role }) => role === "tool");
    if (latest?.fingerprint === fingerprint && !latest.isOutdated && (followsTools || !latest.hasReply))
      return latest;
    const said = newlySaid(conversation);
    const block = followsTools ? chat.load(said.join("\n")) : chat.begin(said);
    return { fingerprint, block, hasReply: false, isOutdated: false };
  }

  return {
    middleware: {
      specificationVersion: "v3",

      async transformParams({ params }) {
        const conversation = upToLastUserMessage(params);
        if (conversation.length === 0) return params;
        const turn = findTurn(params, conversation);
        latest = turn;
        const withMemory = withBlock(params, (await turn.block) ?? "");
        turnOf.set(withMemory, turn);
        return withMemory;
      },

      ...afterEachStep(async (params, { text }) => {
        const turn = turnOf.get(params);
        if (!turn) return;
        turn.hasReply = true;
        chat.save([{ role: "assistant", content: text }]);
        // A server that has kept this turn waiting once does not get to do so again.
        if ((await turn.block) !== undefined) await chat.saved();
      }),
    },

    tools: {
      memory: {
        description: `${memoryToolDescription} ${ONLY_THE_USERS_WORDS}`,
        inputSchema: ToolInput,
        async execute(args) {
          const result = await chat.callTool(args);
          // The next step must not be shown what was just changed or forgotten.
          if (latest && result.ok) latest.isOutdated = true;
          return result;
        },
      },
    },
  };
}
