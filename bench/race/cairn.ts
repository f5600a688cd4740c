import type { Budget } from "@/lib/contract/schemas/recall";
import { createClient } from "@/lib/sdk";
import { startServerProcess } from "@/lib/testing/server-process";
import { type Contender, RESULTS, send } from "./contender";
import { jobsDone, modelsReady } from "./settle";

interface Settings {
  env?: Record<string, string>;
  budget?: Budget;
  /** Write to the bank before each question, as an agent at work does. */
  keepsChanging?: boolean;
}

export function cairn(name: string, { env, budget = "mid", keepsChanging }: Settings = {}): Contender {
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
      let writes = 0;
      return {
        pid,
        stop,
        async ingest(bank, memories) {
          await send(`${url}/api/v1/banks/${bank}/memories`, { memories }, apiKey);
          await jobsDone(api, bank);
        },
        async beforeQuestion(bank) {
          if (keepsChanging)
            await api.putMemory({ bank, key: "counter", value: ++writes, is_archived: true });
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
