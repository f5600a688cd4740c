import type { Result } from "@/lib/contract/errors";
import { READ_PATH } from "@/lib/contract/updates";

export const UNREACHABLE: Result<never> = {
  ok: false,
  code: "unreachable",
  error: "The server did not answer. Check the connection and try again, or reload the page.",
};

/** Each read is a request of its own, so none waits for another or holds up a write. */
export async function sendRead(name: string, input: unknown, signal?: AbortSignal): Promise<Result<unknown>> {
  try {
    const response = await fetch(`${READ_PATH}/${name}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(input),
      cache: "no-store",
      signal,
    });
    const reply = await response.json();
    if (response.ok) return reply;
    // Anything else is a proxy's own page.
    return typeof reply.code === "string" && typeof reply.error === "string"
      ? { ...reply, ok: false }
      : UNREACHABLE;
  } catch {
    return UNREACHABLE;
  }
}
