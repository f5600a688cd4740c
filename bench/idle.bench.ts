// What the embedded server holds with its default model, once a person and an agent have used it and left it alone.
// Options: --memories=1000, --idle=60 (seconds)
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@/lib/sdk";
import { startServerProcess } from "@/lib/testing/server-process";
import { createTestStorage } from "@/lib/testing/storage";
import { residentMegabytes } from "./race/contender";
import { modelsFolder } from "./race/options";
import { jobsDone, modelsReady } from "./race/settle";
import { fillBank } from "./support/fill";
import { option } from "./support/measure";
import { generateMemory, seeded, sentence } from "./support/text";

const storage = await createTestStorage("");
const env = { ...storage.env, CAIRN_EMBEDDINGS: "", CAIRN_MODELS_DIR: modelsFolder };

async function measure(
  label: string,
  use: (api: ReturnType<typeof createClient>, url: string) => Promise<void>,
): Promise<void> {
  const server = await startServerProcess(env);
  try {
    const api = createClient(server);
    await modelsReady(api);
    await use(api, server.url);
    await sleep(option("idle", 60) * 1000);
    console.log(`${label}: ${Math.round(residentMegabytes(server.pid))} MB, the model's process included`);
  } finally {
    await server.stop();
  }
}

try {
  await measure("After writes, recalls and a page", async (api, url) => {
    const random = seeded(1);
    await fillBank(api, "notes", option("memories", 1000), (n) => generateMemory(random, n));
    await jobsDone(api, "notes");
    for (let round = 0; round < 100; round++)
      await api.recall({ banks: ["notes"], query: sentence(random, 8) });
    await (await fetch(url)).text();
  });
  await measure("After a start", async () => {});
} finally {
  await storage.remove();
}
