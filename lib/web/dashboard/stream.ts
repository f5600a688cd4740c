import type { Context } from "hono";
import { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import { Id } from "@/lib/contract/schemas/common";
import { watch } from "@/lib/core/features/watch/watch";
import { type Cairn, resource } from "@/lib/core/kernel/context/cairn";
import { authenticate } from "@/lib/core/kernel/request/authenticate";
import { parseInput } from "@/lib/core/kernel/request/parse-input";
import { failureOf } from "../failure";
import { signInOf } from "./sign-in";

const Start = z.strictObject({ after: z.coerce.number().int().min(0).optional(), visiting: Id.optional() });

const HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-store, no-transform",
  // nginx would otherwise hold events back until its buffer is full.
  "x-accel-buffering": "no",
};

interface Streams {
  /** How to end each one that is open. */
  open: Set<() => void>;
  isStopping: boolean;
}

function streamsOf(cairn: Cairn): Streams {
  return resource(cairn, "update-streams", () => ({ open: new Set(), isStopping: false }));
}

/** A stream never finishes by itself, so a shutdown would wait for it. Browsers open it again elsewhere. */
export function endStreams(cairn: Cairn): void {
  const streams = streamsOf(cairn);
  streams.isStopping = true;
  for (const end of streams.open) end();
}

/** Server-sent events, each an `Update`. The stream just ends on any failure, and the browser then asks why. */
export async function streamUpdates(cairn: Cairn, http: Context): Promise<Response> {
  const request = http.req.raw;
  const streams = streamsOf(cairn);
  const ended = new AbortController();
  const updates = watch(cairn, {
    ...parseInput(Start, http.req.query()),
    identify: async () => authenticate(cairn, await signInOf(cairn, request)),
    signal: ended.signal,
  });
  // Before the headers, so that a refusal has its status.
  const first = await updates.next();
  if (streams.isStopping) throw new CairnError("unreachable", "The server is stopping. Try again shortly.");

  const encode = (update: unknown): Uint8Array => Buffer.from(`data: ${JSON.stringify(update)}\n\n`);
  let end = (): void => {};
  function forget(): void {
    ended.abort();
    streams.open.delete(end);
  }
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      end = () => {
        if (!ended.signal.aborted) controller.close();
        forget();
      };
      streams.open.add(end);
      controller.enqueue(encode(first.value));
    },
    async pull(controller) {
      const next = await updates.next().catch((error) => void failureOf(cairn, http, error));
      if (!next || next.done || ended.signal.aborted) end();
      else controller.enqueue(encode(next.value));
    },
    cancel: forget,
  });
  // A body that is never sent is never cancelled either.
  if (request.method === "HEAD" || request.signal.aborted) end();
  request.signal.addEventListener("abort", end);
  return new Response(body, { headers: HEADERS });
}
