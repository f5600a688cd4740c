import { IncomingMessage } from "node:http";
import type { Context } from "hono";
import { CairnError } from "@/lib/contract/errors";
import { isPlainObject, type JsonObject, parseJson } from "@/lib/contract/json";
import { noCredential } from "@/lib/core/kernel/access/actor";
import type { Cairn } from "@/lib/core/kernel/context/cairn";

/** Parsing takes many times a body's size, and a public read needs nothing near this. */
export const MAX_KEYLESS_LENGTH = 2 ** 20;

function tooLarge(limit: number): CairnError {
  return new CairnError("too_large", `The request is larger than ${limit} bytes. Send it in parts.`);
}

/** Node's own stream is several times cheaper to read than the web stream wrapped around it. */
export function chunksOf(http: Context): AsyncIterable<Uint8Array> | Uint8Array[] {
  const incoming: unknown = (http.env as { incoming?: unknown } | undefined)?.incoming;
  if (incoming instanceof IncomingMessage) return incoming.iterator({ destroyOnReturn: false });
  return (http.req.raw.body as AsyncIterable<Uint8Array> | null) ?? [];
}

async function readBytes(http: Context, limit: number): Promise<Buffer> {
  if (Number(http.req.header("content-length")) > limit) throw tooLarge(limit);
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of chunksOf(http)) {
      size += chunk.length;
      if (size > limit) break;
      chunks.push(chunk);
    }
  } catch {
    throw new CairnError("invalid_input", "The request ended before its body did. Send it again.");
  }
  if (size > limit) throw tooLarge(limit);
  return Buffer.concat(chunks);
}

/** The body as text. It is refused as soon as it passes the size limit. */
export async function readText(cairn: Cairn, http: Context): Promise<string> {
  const bytes = await readBytes(http, cairn.settings.limits.requestBytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new CairnError("invalid_input", "The body is not UTF-8. Send uncompressed JSON encoded as UTF-8.");
  }
}

/** The body as an object, which is empty if the body is. */
export async function readJsonObject(
  cairn: Cairn,
  http: Context,
  { isKeyless = false } = {},
): Promise<JsonObject> {
  const text = await readText(cairn, http);
  if (isKeyless && text.length > MAX_KEYLESS_LENGTH) throw noCredential();
  if (!/\S/.test(text)) return {};
  const body = parseJson(text);
  if (!isPlainObject(body)) throw new CairnError("invalid_input", "The body must be a JSON object.");
  return body as JsonObject;
}
