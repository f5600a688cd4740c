import type { Result } from "@/lib/contract/errors";
import { MAX_CALLS_PER_ACTION } from "@/lib/web/actions/limits";
import type { Outcome } from "@/lib/web/actions/perform-for-browser";
import { performAction } from "./perform-action";
import { UNREACHABLE } from "./send-read";

interface Waiting {
  name: string;
  input: unknown;
  settle: (outcome: Outcome) => void;
}

const waiting: Waiting[] = [];
let sending = false;

/** Next runs server actions one at a time, so writes made meanwhile travel together in the next one. */
async function sendWaiting(): Promise<void> {
  while (waiting.length > 0) {
    const batch = waiting.splice(0, MAX_CALLS_PER_ACTION);
    const outcomes = await send(batch);
    for (const [index, { settle }] of batch.entries()) settle(outcomes[index] ?? UNREACHABLE);
  }
  sending = false;
}

async function send(batch: Waiting[]): Promise<Outcome[]> {
  try {
    const calls = JSON.stringify(batch.map(({ name, input }) => ({ name, input })));
    const reply: Result<Outcome[]> = JSON.parse(await performAction(calls));
    return reply.ok ? reply.data : batch.map(() => reply);
  } catch {
    return [];
  }
}

export function isWriting(): boolean {
  return sending;
}

export function sendWrite(name: string, input: unknown): Promise<Outcome> {
  return new Promise((settle) => {
    waiting.push({ name, input, settle });
    if (sending) return;
    sending = true;
    setTimeout(sendWaiting);
  });
}
