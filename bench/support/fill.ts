import pg from "pg";
import { v7 as uuidv7 } from "uuid";
import type { BenchServer } from "./server";
import type { GeneratedMemory } from "./text";

const BATCH = 1000;

/** Writes `count` memories to a bank through the API. */
export async function fillBank(
  api: BenchServer["api"],
  bank: string,
  count: number,
  memory: (n: number) => GeneratedMemory,
): Promise<void> {
  for (let first = 0; first < count; first += BATCH) {
    const memories = Array.from({ length: Math.min(BATCH, count - first) }, (_, offset) =>
      memory(first + offset),
    );
    await api.writeMemories({ bank, memories });
  }
}

/**
 * Adds `count` memories to a bank as SQL copies of one of its rows, each with its own key and text. That is many times
 * faster than the API, and makes no index entries or events, so it suits only what reads the rows themselves.
 */
export async function copyIntoBank(
  databaseUrl: string,
  modelId: string,
  count: number,
  memory: (n: number) => GeneratedMemory,
): Promise<void> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    const { rows } = await client.query("select to_jsonb(memories) as model from memories where id = $1", [
      modelId,
    ]);
    const { model } = rows[0];
    for (let first = 0; first < count; first += BATCH) {
      const copies = Array.from({ length: Math.min(BATCH, count - first) }, (_, offset) => ({
        ...model,
        ...memory(first + offset),
        id: uuidv7(),
      }));
      await client.query("insert into memories select * from jsonb_populate_recordset(null::memories, $1)", [
        JSON.stringify(copies),
      ]);
    }
  } finally {
    await client.end();
  }
}
