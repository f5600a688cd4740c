import type { Client } from "@/lib/contract";
import type { Memory } from "@/lib/contract/schemas/memory";
import type { Ledger } from "./workload";

export interface Findings {
  /** Acknowledged versions that are missing or hold something else. */
  lost: number;
  /** Batches partly there, histories with a gap, and memories that recall cannot find. */
  halfApplied: number;
}

const RECALL_SAMPLE = 200;

export async function audit(api: Client, ledger: Ledger): Promise<Findings> {
  const memories = await allPages(async (cursor) => {
    const page = await api.listMemories({ bank: ledger.bank, scope: "all", limit: 100, cursor });
    return [page.memories, page.next_cursor];
  });
  const stored = new Map<string, unknown>();
  let gaps = 0;
  for (const memory of memories) {
    const history = memory.version > 1 ? await historyOf(api, memory) : [];
    if (history.length !== memory.version - 1) gaps++;
    for (const { version, value } of [...history, memory]) stored.set(`${memory.id} ${version}`, value);
  }

  const keys = new Set(memories.map((memory) => memory.key));
  const partial = ledger.batches.filter((batch) => new Set(batch.map((key) => keys.has(key))).size > 1);
  return {
    lost: ledger.acknowledged.filter(({ id, version, value }) => stored.get(`${id} ${version}`) !== value)
      .length,
    halfApplied: gaps + partial.length + (await countUnindexed(api, memories, ledger)),
  };
}

function historyOf(api: Client, { id, bank_id }: Memory): Promise<{ version: number; value: unknown }[]> {
  return allPages(async (cursor) => {
    const page = await api.listVersions({ bank: bank_id, id, limit: 100, cursor });
    return [page.versions, page.next_cursor];
  });
}

/** Checks every write that a fault left unanswered, and a sample of the rest. */
async function countUnindexed(api: Client, memories: Memory[], ledger: Ledger): Promise<number> {
  const answered = new Set(ledger.acknowledged.map(({ id, version }) => `${id} ${version}`));
  const stride = Math.ceil(memories.length / RECALL_SAMPLE);
  const checked = memories.filter(
    ({ id, version }, n) => n % stride === 0 || version > 1 || !answered.has(`${id} ${version}`),
  );
  let missing = 0;
  for (const { id, value } of checked) {
    const [query = ""] = String(value).split(" ");
    const { results } = await api.recall({ banks: [ledger.bank], query, limit: 20 });
    if (!results.some((result) => result.id === id)) missing++;
  }
  return missing;
}

async function allPages<T>(read: (cursor?: string) => Promise<[T[], string | null]>): Promise<T[]> {
  const all: T[] = [];
  let cursor: string | undefined;
  do {
    const [rows, next] = await read(cursor);
    all.push(...rows);
    cursor = next ?? undefined;
  } while (cursor);
  return all;
}
