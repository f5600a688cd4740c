// Only one process can open an embedded database, so commands such as `cairn backup` ask the server to act
// for them. They prove that they may by reading a token from the data folder, which holds the data anyway.
import { randomBytes } from "node:crypto";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { removeSnapshots } from "@/lib/db/embedded/snapshot";

export interface LocalAccess {
  url: string;
  token: string;
}

const FILE = "server.json";

/** Returns the token, or nothing on Postgres, where commands connect by themselves. */
export async function publishLocalAccess(cairn: Cairn, url: string): Promise<string | undefined> {
  if (cairn.database.engine !== "embedded") return undefined;
  await removeSnapshots(cairn.settings.dataDir);
  const path = join(cairn.settings.dataDir, FILE);
  const access: LocalAccess = { url, token: randomBytes(32).toString("hex") };
  await writeFile(path, JSON.stringify(access), { mode: 0o600 });
  cairn.onClose(() => rm(path, { force: true }));
  return access.token;
}

export async function readLocalAccess(dataDir: string): Promise<LocalAccess | undefined> {
  return readFile(join(dataDir, FILE), "utf8").then(JSON.parse, () => undefined);
}
