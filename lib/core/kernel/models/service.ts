import type OpenAI from "openai";
import type { z } from "zod";
import type { ServiceSettings } from "../settings/models";
import { ModelError } from "./model-error";

export interface CallOptions {
  signal?: AbortSignal;
  /** The client backs off between tries and follows `Retry-After`. */
  retries: number;
  timeoutMs?: number;
}

export type PostToService = <Reply>(
  path: string,
  body: Record<string, unknown>,
  reply: z.ZodType<Reply>,
  options: CallOptions,
) => Promise<Reply>;

const DEFAULT_TIMEOUT_MS = 60_000;

const NO_QUOTA = " The account's quota or credit is used up. Check its plan and billing.";
const ADVICE: Record<number, string> = {
  401: " Check the API key.",
  402: NO_QUOTA,
  403: " Check the API key.",
  404: " Check the base URL and the model's name.",
  429: " It is limiting requests.",
};

async function createClient({ url, apiKey }: ServiceSettings): Promise<OpenAI> {
  const { OpenAI } = await import("openai");
  // Each is stated, so that OPENAI_* variables meant for another program never reach this service.
  return new OpenAI({
    baseURL: url,
    apiKey: apiKey ?? "none",
    adminAPIKey: null,
    organization: null,
    project: null,
    logLevel: "off",
    defaultHeaders: apiKey ? {} : { Authorization: null },
  });
}

/** The client's own messages quote the reply, which can quote the memory that was sent. */
function explain(name: string, cause: unknown): ModelError {
  const status = cause instanceof Error && "status" in cause ? cause.status : undefined;
  if (typeof status === "number") {
    const { code, type } = cause as { code?: unknown; type?: unknown };
    const advice = [code, type].includes("insufficient_quota") ? NO_QUOTA : (ADVICE[status] ?? "");
    return new ModelError(`The ${name} service answered ${status}.${advice}`, {
      status,
      cause,
    });
  }
  if (cause instanceof SyntaxError)
    return new ModelError(`The ${name} service's reply is not JSON.`, { cause });
  return new ModelError(`The ${name} service could not be reached, or did not answer in time.`, { cause });
}

/** Calls an OpenAI-compatible service and checks the shape of what it returns. */
export function connectService(name: string, settings: ServiceSettings): PostToService {
  let client: Promise<OpenAI> | undefined;
  return async (path, body, reply, { signal, retries, timeoutMs = DEFAULT_TIMEOUT_MS }) => {
    client ??= createClient(settings);
    // The client's timeout ends with the headers, and it leaves a listener on the signal that it is given.
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    const timer = setTimeout(abort, timeoutMs * (retries + 1));
    signal?.addEventListener("abort", abort);
    try {
      signal?.throwIfAborted();
      const request = { body: { model: settings.model, ...body }, signal: attempt.signal };
      const answer = await (await client).post(path, { ...request, maxRetries: retries, timeout: timeoutMs });
      const parsed = reply.safeParse(answer);
      if (!parsed.success) throw new ModelError(`The ${name} service's reply is not in the expected shape.`);
      return parsed.data;
    } catch (error) {
      throw error instanceof ModelError ? error : explain(name, error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  };
}
