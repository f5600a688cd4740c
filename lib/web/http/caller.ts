import type { Actor } from "@/lib/core/kernel/access/actor";
import type { Caller, Credential, Surface } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { authenticate } from "@/lib/core/kernel/request/authenticate";
import { cookieCredential } from "../auth/cookie";

/** The server overwrites this header on every request, because a rollback selects events by it. */
export function requestIdOf(request: Request): string | undefined {
  return request.headers.get("x-request-id") ?? undefined;
}

async function credentialOf(cairn: Cairn, request: Request): Promise<Credential> {
  const token =
    request.headers.get("authorization")?.replace(/^(bearer|token)\s+/i, "") ||
    request.headers.get("x-api-key");
  if (token) return { type: "key", token: token.trim() };
  return (await cookieCredential(cairn, request)) ?? { type: "anonymous" };
}

/** A header holds only ASCII, so the SDK percent-encodes what a label holds beyond it. */
function label(request: Request, header: string): string | undefined {
  const sent = request.headers.get(header) ?? undefined;
  try {
    return sent && decodeURIComponent(sent);
  } catch {
    return sent;
  }
}

export async function callerOf(cairn: Cairn, request: Request, surface: Surface): Promise<Caller> {
  return {
    credential: await credentialOf(cairn, request),
    surface,
    requestId: requestIdOf(request),
    runId: label(request, "x-cairn-run"),
    idempotencyKey: label(request, "idempotency-key"),
    hasLeft: () => request.signal.aborted,
  };
}

/** The caller, with their credential already checked. */
export async function identifiedCallerOf(
  cairn: Cairn,
  request: Request,
  surface: Surface,
): Promise<Caller & { actor: Actor }> {
  const caller = await callerOf(cairn, request, surface);
  return { ...caller, actor: await authenticate(cairn, caller.credential) };
}
