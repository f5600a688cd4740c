import { z } from "zod";
import { type Cairn, resource } from "../context/cairn";
import type { LlmSettings } from "../settings/models";
import { type Health, newHealth, watched } from "./health";
import { ModelError } from "./model-error";
import { connectService } from "./service";

export interface Prompt {
  instructions: string;
  input: string;
  maxTokens?: number;
  signal?: AbortSignal;
}

/** Call it from a job, never in a transaction. Both methods throw `ModelError` rather than return a part of an answer. */
export interface ChatModel {
  name: string;
  health: Health;
  maxInputChars: number;
  writeText(prompt: Prompt): Promise<string>;
  writeJson<T>(prompt: Prompt, schema: z.ZodType<T>): Promise<T>;
}

const Completion = z.object({
  choices: z.array(
    z.object({ finish_reason: z.string().nullish(), message: z.object({ content: z.string().nullish() }) }),
  ),
});

const THINKING = /^\s*<think>[\s\S]*?<\/think>/;
const CODE_FENCE = /^```(?:json)?|```$/g;
const DEFAULT_MAX_TOKENS = 2048;
const REASONING_MODEL = /(^|\/)(o\d|gpt-[5-9])/i;
/** A reasoning model's cap also counts what it thinks before it answers. */
const REASONING_TOKENS = 14_000;

/** OpenAI's reasoning models take no temperature, and have another name for the cap. */
function limitsFor(reasons: boolean, maxTokens: number): object {
  return reasons
    ? { max_completion_tokens: maxTokens + REASONING_TOKENS }
    : { temperature: 0, max_tokens: maxTokens };
}

function isRefusal(error: unknown): error is ModelError {
  return error instanceof ModelError && (error.status === 400 || error.status === 422);
}

function refusesLimits(error: unknown): boolean {
  return isRefusal(error) && /max_(completion_)?tokens|temperature/.test(String(error.cause));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(CODE_FENCE, ""));
  } catch {
    return undefined;
  }
}

function createChatModel(settings: LlmSettings): ChatModel {
  const post = connectService("LLM", settings);
  const health = newHealth();
  // A deployment can have any name, so a refusal corrects this guess for the calls after it.
  let reasons = REASONING_MODEL.test(settings.model);

  async function complete(prompt: Prompt, format?: object): Promise<string> {
    const { instructions, input, maxTokens = DEFAULT_MAX_TOKENS, signal } = prompt;
    const messages = [
      { role: "system", content: instructions },
      { role: "user", content: input },
    ];
    const send = (extras: object): Promise<z.infer<typeof Completion>> =>
      post("/chat/completions", { messages, ...extras }, Completion, {
        signal,
        retries: 2,
        timeoutMs: settings.timeoutMs,
      });

    async function sendCapped(response_format?: object): Promise<z.infer<typeof Completion>> {
      const assumed = reasons;
      try {
        return await send({ ...limitsFor(assumed, maxTokens), response_format });
      } catch (error) {
        if (!refusesLimits(error)) throw error;
        const completion = await send({ ...limitsFor(!assumed, maxTokens), response_format });
        reasons = !assumed;
        return completion;
      }
    }

    // Some services refuse a schema, and a few refuse any limit. The messages alone always do.
    const { choices } = await sendCapped(format)
      .catch((error) => (format && isRefusal(error) ? sendCapped() : Promise.reject(error)))
      .catch((error) => (isRefusal(error) ? send({}) : Promise.reject(error)));
    if (choices[0]?.finish_reason === "length") throw new ModelError("The LLM's answer was cut off.");
    const text = choices[0]?.message.content?.replace(THINKING, "").trim();
    if (!text) throw new ModelError("The LLM's answer was empty.");
    return text;
  }

  async function completeJson<T>(prompt: Prompt, schema: z.ZodType<T>): Promise<T> {
    const format = { type: "json_schema", json_schema: { name: "answer", schema: z.toJSONSchema(schema) } };
    const parsed = schema.safeParse(parseJson(await complete(prompt, format)));
    if (!parsed.success) throw new ModelError("The LLM's answer was not the JSON that was asked for.");
    return parsed.data;
  }

  return {
    name: settings.model,
    health,
    maxInputChars: settings.maxInputChars,
    writeText: (prompt) => watched(health, complete(prompt), prompt.signal),
    writeJson: (prompt, schema) => watched(health, completeJson(prompt, schema), prompt.signal),
  };
}

/** Undefined unless `CAIRN_LLM` is set. */
export function chatModelOf(cairn: Cairn): ChatModel | undefined {
  const settings = cairn.settings.models.llm;
  return settings && resource(cairn, "models.chat", () => createChatModel(settings));
}
