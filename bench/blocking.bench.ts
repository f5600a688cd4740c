// How long a recall waits while another bank is imported, exported and deleted, on each engine.
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@/lib/sdk";
import { startServerProcess } from "@/lib/testing/server-process";
import { createTestStorage } from "@/lib/testing/storage";
import { milliseconds, option, percentile, target } from "./support/measure";
import { withServer } from "./support/server";
import { generateMemory, seeded } from "./support/text";

type Api = ReturnType<typeof createClient>;

const PAUSE_MS = 20;
const size = option("memories", 20_000);

function generateFile(count: number): Buffer {
  const random = seeded(1);
  const lines = Array.from({ length: count }, (_, n) => JSON.stringify(generateMemory(random, n)));
  return Buffer.from(lines.join("\n"));
}

async function recallDuring(api: Api, label: string, operation: () => Promise<unknown>): Promise<void> {
  const random = seeded(2);
  const samples: number[] = [];
  let failures = 0;
  let isOver = false;
  async function keepRecalling(): Promise<void> {
    while (!isOver) {
      const query = String(generateMemory(random, samples.length).value).slice(0, 60);
      const recall = (): Promise<unknown> =>
        api.recall({ banks: ["other"], query }, { retries: 0 }).catch(() => failures++);
      samples.push(await milliseconds(recall));
      await sleep(PAUSE_MS);
    }
  }
  const recalling = keepRecalling();
  const elapsed = await milliseconds(operation).finally(() => {
    isOver = true;
  });
  await recalling;
  const median = percentile(samples, 0.5).toFixed(0);
  console.log(`${label}: ${(elapsed / 1000).toFixed(1)} s, ${samples.length} recalls, median ${median} ms`);
  target("longest recall, ms", Math.max(...samples), { atMost: Math.round(Math.max(500, elapsed / 10)) });
  target("failed recalls", failures, { atMost: 0 });
}

async function measure(engine: string, api: Api): Promise<void> {
  const data = generateFile(size);
  const bank = "large";
  await api.importFile({ bank: "other", data: generateFile(1_000) });
  await api.recall({ banks: ["other"], query: "warm up" });

  await recallDuring(api, `${engine}, import`, async () => {
    const { created } = await api.importFile({ bank, data });
    if (created !== size) throw new Error(`Imported ${created} of ${size} memories.`);
  });
  await recallDuring(api, `${engine}, export`, async () => {
    let length = 0;
    for await (const chunk of (await api.exportBank({ bank })).bytes) length += chunk.length;
    if (length < data.length) throw new Error("The export is smaller than the file that was imported.");
  });
  await recallDuring(api, `${engine}, deletion`, async () => {
    const { deleted } = await api.deleteBank({ bank }, { retries: 0 });
    if (deleted !== size) throw new Error(`Deleted ${deleted} of ${size} memories.`);
  });
}

const storage = await createTestStorage("");
try {
  const server = await startServerProcess(storage.env);
  await measure("embedded", createClient({ url: server.url, apiKey: server.apiKey })).finally(() =>
    server.stop(),
  );
} finally {
  await storage.remove();
}
await withServer(({ api }) => measure("Postgres", api));
