import { execFileSync, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "@/lib/package";
import { queryOnce } from "@/lib/testing/databases";
import { freePort } from "@/lib/testing/postgres";

const NEXT = packagePath("node_modules", "next", "dist", "bin", "next");
const APP = packagePath("bench", "load", "bare-next");

/** Builds and starts the yardstick app on the given database, and gives `work` its address. */
export async function withBareNext<T>(databaseUrl: string, work: (url: string) => Promise<T>): Promise<T> {
  await queryOnce(
    databaseUrl,
    "create table bare_memories (bank_id uuid, key text, value jsonb, primary key (bank_id, key))",
  );
  const env = {
    ...process.env,
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    DATABASE_URL: databaseUrl,
  } as const;
  execFileSync(process.execPath, [NEXT, "build", APP], { env });
  const port = String(await freePort());
  const server = spawn(process.execPath, [NEXT, "start", APP, "--port", port, "--hostname", "127.0.0.1"], {
    env,
    stdio: "ignore",
  });
  const url = `http://127.0.0.1:${port}`;
  try {
    for (let tries = 0; !(await fetch(url).catch(() => null)); tries++) {
      if (tries > 150) throw new Error("The bare Next app did not start.");
      await sleep(200);
    }
    return await work(url);
  } finally {
    server.kill("SIGKILL");
  }
}
