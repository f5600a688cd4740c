import type { Budget } from "@/lib/contract/schemas/recall";
import { createClient } from "@/lib/sdk";
import { startServerProcess } from "@/lib/testing/server-process";
import { type Contender, RESULTS, type Running, send } from "./contender";
import { jobsDone, modelsReady } from "./settle";

interface Settings {
  env?: Record<string, string>;
  budget?: Budget;
}

export function cairn(name: string, { env, budget = "mid" }: Settings = {}): Contender {
  return {
    name,
    async start({ databaseUrl, folder }) {
      const { url, apiKey, pid, stop } = await startServerProcess({
        DATABASE_URL: databaseUrl,
        CAIRN_DATA_DIR: folder,
        ...env,
      });
      const api = createClient({ url, apiKey });
      // The server answers before its model has loaded. The clock runs until it has.
      await modelsReady(api);
      const write: Running["ingest"] = (bank, memories) =>
        send(`${url}/api/v1/banks/${bank}/memories`, { memories }, apiKey);
      return {
        pid,
        stop,
        write,
        async ingest(bank, memories) {
          await write(bank, memories);
          await jobsDone(api, bank);
        },
        async recall(bank, query) {
          const request = { banks: [bank], query, budget, limit: RESULTS };
          const { results } = await send<{ results: { key: string }[] }>(
            `${url}/api/v1/recall`,
            request,
            apiKey,
          );
          return results.map((result) => result.key);
        },
      };
    },
  };
}
