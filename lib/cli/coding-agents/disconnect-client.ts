import { existsSync } from "node:fs";
import type { Command } from "commander";
import { print } from "@/lib/cli/output";
import { type ClientId, findLink, type Link, readConnections } from "@/lib/hooks/connections";
import { countUnsent, sendUnsent } from "@/lib/hooks/outbox";
import { createClient } from "@/lib/sdk";
import { applyChange, uninstalling } from "./client-settings";
import { clientOf } from "./clients";
import { bulleted, type Dialogue } from "./dialogue";
import { adminKey, type ConnectFlags } from "./plan";
import { connectHome, withTilde } from "./program";
import { currentCheckout } from "./repository";
import { storeConnection } from "./stored-connections";

const LAST_SEND_MS = 10_000;

/** Gives what is left for the person to do. */
async function endOnServer(link: Link, apiKey: string | undefined): Promise<string[]> {
  const deadline = Date.now() + LAST_SEND_MS;
  await sendUnsent(link, deadline, deadline).catch(() => undefined);
  const unsent = countUnsent(link);
  const revoked =
    apiKey &&
    (await createClient({ url: link.url, apiKey, retries: 0 })
      .revokeKey({ id: link.keyId })
      .catch(() => undefined));
  return [
    ...(unsent > 0
      ? [`The server did not take ${unsent} waiting ${unsent === 1 ? "write" : "writes"}.`]
      : []),
    ...(revoked
      ? []
      : [`The key is gone from this machine, and is not revoked yet. Revoke it at ${link.url}/keys.`]),
  ];
}

export async function disconnectClient(
  id: ClientId,
  flags: ConnectFlags,
  command: Command,
  dialogue: Dialogue,
): Promise<void> {
  const [client, checkout] = [clientOf(id), currentCheckout()];
  const link = findLink(connectHome(), id, [checkout.root]);
  const others = Object.keys(readConnections(connectHome(), id)).filter(
    (commonDir) => commonDir !== checkout.commonDir && existsSync(commonDir),
  );
  const changes = (): ReturnType<typeof uninstalling> =>
    others.length > 0 ? [] : uninstalling(client).filter(({ before, after }) => before !== after);
  const steps = [
    ...(link
      ? [
          `Remove this repository's key from this machine${adminKey(flags) ? ", and revoke it" : ""}. The bank ${link.bank.name} and its conversations stay.`,
        ]
      : []),
    ...changes().map(({ path, holds }) => `Take ${holds} out of ${withTilde(path)}.`),
    ...(link && others.length > 0
      ? ["Leave the hooks and the MCP server for your other repositories. They will do nothing in this one."]
      : []),
  ];
  if (steps.length === 0)
    return print(
      command,
      { changed: false, plan: steps },
      () => `${client.name} is not connected here. Nothing was changed.`,
    );
  dialogue.say(`To disconnect ${client.name} in ${checkout.root}:\n\n${bulleted(steps)}\n`);
  if (flags.dryRun || !(await dialogue.agrees("Go ahead?")))
    return print(command, { changed: false, plan: steps }, () => "Nothing was changed.");

  const notes = link ? await endOnServer(link, adminKey(flags)) : [];
  for (const change of changes()) applyChange(change);
  storeConnection(id, checkout, undefined);
  print(command, { changed: true, plan: steps, notes }, () =>
    [`${client.name} is disconnected.`, ...notes].join("\n"),
  );
}
