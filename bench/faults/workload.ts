import { setTimeout as sleep } from "node:timers/promises";
import type { Memory } from "@/lib/contract/schemas/memory";
import { pick, type Random, rareWord, seeded, sentence } from "../support/text";

const BATCH_SIZE = 5;
const EDITED_KEYS = 12;

export type Acknowledged = Pick<Memory, "id" | "key" | "version" | "value">;

export interface Ledger {
  bank: string;
  /** Every version that a 2xx reply reported. */
  acknowledged: Acknowledged[];
  /** The keys of every batch that was sent, answered or not. */
  batches: string[][];
  /** Replies by status. Status 0 is a request that got none. */
  statuses: Map<number, number>;
}

export interface Workload {
  ledger: Ledger;
  /** Resolves once `count` more writes have been acknowledged. */
  progress(count: number): Promise<void>;
  stop(): Promise<void>;
}

/** Clients that write batches, edit shared keys and restore old versions, whatever happens to the server. */
export function startWorkload(url: string, apiKey: string, bank = "faults", clientCount = 4): Workload {
  const ledger: Ledger = { bank, acknowledged: [], batches: [], statuses: new Map() };
  const restorable: Acknowledged[] = [];
  let running = true;
  let serial = 0;

  async function send(method: string, path: string, body: object): Promise<Acknowledged[]> {
    let status = 0;
    let written: Memory[] = [];
    try {
      const response = await fetch(`${url}/api/v1/banks/${bank}${path}`, {
        method,
        headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json" },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(60_000),
      });
      const reply = await response.json();
      status = response.status;
      if (response.ok) written = reply.memories ?? [reply];
    } catch {
      // No reply: the write may or may not have happened, and both are allowed.
    }
    ledger.statuses.set(status, (ledger.statuses.get(status) ?? 0) + 1);
    if (written.length === 0) await sleep(25);
    const acknowledged = written.map(({ id, key, version, value }) => ({ id, key, version, value }));
    ledger.acknowledged.push(...acknowledged);
    return acknowledged;
  }

  async function act(random: Random): Promise<void> {
    // Each value starts with a word of its own, by which the audit can recall it.
    const value = (): string => `${rareWord(serial++)} ${sentence(random, 20)}`;
    const choice = random();
    if (choice < 0.3) {
      const keys = Array.from({ length: BATCH_SIZE }, (_, n) => `batch-${ledger.batches.length}-${n}`);
      ledger.batches.push(keys);
      await send("POST", "/memories", { memories: keys.map((key) => ({ key, value: value() })) });
    } else if (choice < 0.8 || restorable.length === 0) {
      restorable.push(
        ...(await send("PUT", `/keys/edited-${Math.floor(random() * EDITED_KEYS)}`, { value: value() })),
      );
    } else {
      const { id, version } = pick(random, restorable);
      await send("POST", `/memories/${id}/restore`, { version });
    }
  }

  const clients = Array.from({ length: clientCount }, async (_, client) => {
    for (const random = seeded(client); running; ) await act(random);
  });
  return {
    ledger,
    async progress(count) {
      const goal = ledger.acknowledged.length + count;
      for (const deadline = Date.now() + 90_000; ledger.acknowledged.length < goal; await sleep(5)) {
        if (Date.now() > deadline) throw new Error("The server did not recover within 90 s.");
      }
    },
    async stop() {
      running = false;
      await Promise.all(clients);
    },
  };
}
