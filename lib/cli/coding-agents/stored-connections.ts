import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Checkout } from "@/lib/hooks/checkout";
import {
  CLIENT_IDS,
  type ClientId,
  type Connection,
  connectionsPath,
  readConnections,
  stateFolder,
} from "@/lib/hooks/connections";
import { writeText } from "@/lib/hooks/files";
import { removeIfEmpty } from "./client-settings";
import { connectHome } from "./program";

/** Stores a clone's connection, or with none removes it. What no other clone needs goes with the one before. */
export function storeConnection(
  client: ClientId,
  { commonDir }: Checkout,
  connection: Connection | undefined,
): void {
  const home = connectHome();
  const { [commonDir]: before, ...others } = readConnections(home, client);
  const all = connection ? { ...others, [commonDir]: connection } : others;
  // Some people keep their whole home folder in git.
  writeText(join(home, ".gitignore"), "*\n");
  if (Object.keys(all).length > 0)
    writeText(connectionsPath(home, client), `${JSON.stringify(all, null, 2)}\n`);
  else rmSync(connectionsPath(home, client), { force: true });

  if (before && !Object.values(all).some(({ bank }) => bank.id === before.bank.id))
    rmSync(stateFolder(home, client, before), { recursive: true, force: true });
  if (CLIENT_IDS.every((id) => Object.keys(readConnections(home, id)).length === 0)) {
    rmSync(home, { recursive: true, force: true });
    removeIfEmpty(dirname(home));
  }
}
