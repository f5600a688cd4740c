import { ServerResponse } from "node:http";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import type { CairnError } from "@/lib/contract/errors";

const JSON_HEADERS = { "content-type": "application/json", "cache-control": "no-store" };

export function json(body: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return new Response(JSON.stringify(body), {
    status,
    headers: { ...JSON_HEADERS, ...headers },
  });
}

/** A 200, written straight to Node's own response where there is one: a web stream around it costs several times more. */
export function sendOk(http: Context, body: unknown): Response {
  const outgoing: unknown = (http.env as { outgoing?: unknown } | undefined)?.outgoing;
  if (!(outgoing instanceof ServerResponse) || http.req.method === "HEAD") return json(body);
  const bytes = Buffer.from(JSON.stringify(body));
  outgoing.writeHead(200, { ...JSON_HEADERS, "content-length": bytes.length }).end(bytes);
  return RESPONSE_ALREADY_SENT;
}

/** `body` and `status` let a compatibility surface keep the shapes that its clients expect. */
export function errorReply(
  error: CairnError,
  body: object = error.toJSON(),
  status: number = error.status,
): Response {
  const headers: Record<string, string> = {};
  if (typeof error.details.retry_after === "number")
    headers["retry-after"] = String(Math.ceil(error.details.retry_after));
  if (typeof error.details.allow === "string") headers.allow = error.details.allow;
  if (status === 401) headers["www-authenticate"] = "Bearer";
  return json(body, status, headers);
}
