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
    const { choices } = await send({ temperature: 0, max_tokens: maxTokens, response_format: format }).catch(
      (error) => {
        // Some models refuse a temperature, a token limit or a schema. The messages alone always do.
        if (error instanceof ModelError && (error.status === 400 || error.status === 422)) return send({});
        throw error;
      },
    );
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
