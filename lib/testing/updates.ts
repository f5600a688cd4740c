import { encode } from "next-auth/jwt";
import { expect, onTestFinished, vi } from "vitest";
import { type Changed, UPDATES_PATH, type Update } from "@/lib/contract/updates";
import { sessionCookieName } from "@/lib/web/auth/session-cookie";

/** The cookie of an account that signed in a moment ago. */
export async function sessionCookie(secret: string, accountId: string) {
  const token = { sub: accountId, signed_in_at: new Date().toISOString() };
  return `${sessionCookieName(secret, false)}=${await encode({ token, secret })}`;
}

/** Opens a dashboard's event stream until the test ends, and waits for its first update. */
export async function openStream(url: string, cookie: string, query: Record<string, string> = {}) {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const response = await fetch(`${url}${UPDATES_PATH}?${new URLSearchParams(query)}`, {
    headers: { cookie },
    signal: closing.signal,
  });
  expect(response.status).toBe(200);

  const updates: Update[] = [];
  async function readAll() {
    let unfinished = "";
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const events = (unfinished + chunk.value).split("\n\n");
      unfinished = events.pop()!;
      updates.push(...events.map((event) => JSON.parse(event.slice("data: ".length))));
    }
  }
  const ended = readAll();
  ended.catch(() => {});
  const patience = { timeout: 8_000, interval: 20 };
  await vi.waitFor(() => expect(updates).not.toEqual([]), patience);
  return {
    updates,
    /** Rejects if the connection is cut rather than ended. */
    ended,
    hears: (change: Changed) =>
      vi.waitFor(() => expect(updates.flatMap(({ changes }) => changes)).toContainEqual(change), patience),
  };
}
