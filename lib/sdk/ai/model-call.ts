// What the middlewares need of a model's call. AI SDK 6 and 7 agree on all of it.
import { createHash } from "node:crypto";
import type { LanguageModelMiddleware } from "ai";

export type Params = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];
export type Prompt = Params["prompt"];

/** How one step of a call ended. */
export interface Step {
  text: string;
  reason: string;
  /** Some providers report `stop` for a step that calls tools, after which the call goes on. */
  isLast: boolean;
}

export function textOf(
  content: string | readonly { type: string; text?: string }[],
  separator = "\n",
): string {
  if (typeof content === "string") return content;
  return content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join(separator);
}

/** The conversation up to the user's last message. Steps and retries of a call only add messages after it. */
export function upToLastUserMessage({ prompt }: Params): Prompt {
  return prompt.slice(0, prompt.findLastIndex((message) => message.role === "user") + 1);
}

/** Puts a block before the user's last message, so that a provider's cache of the earlier ones stays warm. */
export function withBlock(params: Params, block: string): Params {
  const position = upToLastUserMessage(params).length - 1;
  const message = params.prompt[position];
  if (block === "" || message?.role !== "user") return { ...params };
  const content = [{ type: "text" as const, text: `${block}\n\n` }, ...message.content];
  return { ...params, prompt: params.prompt.with(position, { ...message, content }) };
}

/** Calls `onStep` when a step ends, streamed or not, and waits for it. */
export function afterEachStep(
  onStep: (params: Params, step: Step) => void | Promise<void>,
): Pick<LanguageModelMiddleware, "wrapGenerate" | "wrapStream"> {
  const stepOf = (text: string, reason: string, calledTools: boolean): Step => ({
    text,
    reason,
    isLast: reason !== "tool-calls" && !calledTools,
  });
  return {
    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      const calledTools = result.content.some((part) => part.type === "tool-call" && !part.providerExecuted);
      await onStep(params, stepOf(textOf(result.content, ""), result.finishReason.unified, calledTools));
      return result;
    },

    async wrapStream({ doStream, params }) {
      const result = await doStream();
      let text = "";
      let calledTools = false;
      let failed = false;
      const stream = result.stream.pipeThrough(
        new TransformStream({
          async transform(part, controller) {
            if (part.type === "text-delta") text += part.delta;
            if (part.type === "tool-call" && !part.providerExecuted) calledTools = true;
            if (part.type === "error") failed = true;
            if (part.type === "finish")
              await onStep(params, stepOf(text, failed ? "error" : part.finishReason.unified, calledTools));
            controller.enqueue(part);
          },
        }),
      );
      return { ...result, stream };
    },
  };
}

export function fingerprintOf(conversation: Prompt): string {
  const said = conversation.map(({ content }) => textOf(content));
  return createHash("sha256").update(JSON.stringify(said)).digest("hex").slice(0, 12);
}
