import { hostname } from "node:os";
import { basename } from "node:path";
import type { Command } from "commander";
import { print } from "@/lib/cli/output";
import { KEY_DEFAULTS } from "@/lib/contract/key-defaults";
import { type ClientId, type Connection, findLink } from "@/lib/hooks/connections";
import { listTools } from "@/lib/hooks/mcp-server";
import { createClient } from "@/lib/sdk";
import { makeBank } from "./choose-banks";
import { applyChange } from "./client-settings";
import { clientOf } from "./clients";
import { bulleted, type Dialogue } from "./dialogue";
import { type ConnectFlags, describeFiles, describePlan, filesToWrite, makePlan, type Plan } from "./plan";
import { connectHome } from "./program";
import { folderOf } from "./repository";
import { packRuleFiles } from "./rule-files";
import { storeConnection } from "./stored-connections";

async function makeConnection({ client, checkout, url, before, captures, fresh }: Plan): Promise<Connection> {
  if (!fresh) return { ...(before as Connection), captureBank: captures ? before?.captureBank : undefined };
  const bank = await makeBank(fresh.admin, fresh.project);
  const captureBank = fresh.capture && (await makeBank(fresh.admin, fresh.capture));
  const { id, key } = await fresh.admin.createKey({
    ...KEY_DEFAULTS,
    name: `${client.name} in ${basename(folderOf(checkout.commonDir))} on ${hostname()}`.slice(0, 200),
    banks: captureBank ? [bank.id, captureBank.id] : [bank.id],
  });
  return {
    url,
    key,
    keyId: id,
    bank,
    captureBank,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

/** A file that cannot be read does not undo the connection. */
async function importFiles({ url, key, bank }: Connection, plan: Plan, flags: ConnectFlags): Promise<string> {
  // Connecting another client or clone must not overwrite what a person has corrected since.
  const input = { bank: bank.id, data: packRuleFiles(plan.toImport), keep_existing: !flags.import };
  return createClient({ url, apiKey: key })
    .importFile({ ...input, same_name: "replace" })
    .then(
      ({ created, updated, archived }) =>
        `Imported ${created} new and ${updated} changed memories.${archived > 0 ? ` Archived ${archived} that the files no longer have.` : ""}`,
      (error: Error) => `Nothing was imported. ${error.message} Then run this again with --import.`,
    );
}

/** The Connect page's key can make other keys, and it is in the shell's history now. */
async function revokeSetupKey(url: string, apiKey: string): Promise<void> {
  const api = createClient({ url, apiKey });
  const { keys } = await api.listKeys({ limit: 200 });
  const same = keys.filter(
    ({ start, revoked_at }) => !revoked_at && apiKey.startsWith(start.replace(/\.+$/, "")),
  );
  if (same[0] && same.length === 1) await api.revokeKey({ id: same[0].id });
}

async function carryOut(plan: Plan, imports: boolean, flags: ConnectFlags): Promise<string[]> {
  const { client, checkout, before, fresh } = plan;
  const connection = await makeConnection(plan);
  storeConnection(client.id, checkout, connection);
  // Read again, since the client may have written to its files while the question waited. The program goes first.
  for (const change of filesToWrite(client).reverse()) applyChange(change);
  // The old key may be another account's, or gone.
  if (fresh && before?.url === plan.url)
    await fresh.admin.revokeKey({ id: before.keyId }).catch(() => undefined);
  const link = findLink(connectHome(), client.id, [checkout.root]);
  if (link) await listTools(link);
  return imports ? [await importFiles(connection, plan, flags)] : [];
}

export async function connectClient(
  id: ClientId,
  flags: ConnectFlags,
  command: Command,
  dialogue: Dialogue,
): Promise<void> {
  const plan = await makePlan(clientOf(id), flags, command);
  const { client, checkout, url } = plan;
  const steps = describePlan(plan);
  if (steps.length > 0)
    dialogue.say(`To connect ${client.name} in ${checkout.root} to ${url}:\n\n${bulleted(steps)}\n`);
  if (steps.length > 0 && (flags.dryRun || !(await dialogue.agrees("Go ahead?"))))
    return print(command, { changed: false, plan: steps }, () => "Nothing was changed.");

  const imports =
    plan.toImport.length > 0 && (await dialogue.agrees(`Import ${describeFiles(plan.toImport)}?`));
  const notes = steps.length > 0 ? await carryOut(plan, imports, flags) : [];
  // Running the same command again finds the key revoked.
  if (flags.setupKey && !flags.dryRun)
    await revokeSetupKey(url, flags.setupKey).catch((error) => error.status === 401 || Promise.reject(error));

  const { bank, captureBank, keyId } = findLink(connectHome(), id, [checkout.root]) as Connection;
  const next = client.obstacle?.();
  const result = {
    changed: steps.length > 0,
    plan: steps,
    bank,
    capture_bank: captureBank ?? null,
    key_id: keyId,
    notes,
    next,
  };
  print(command, result, () =>
    [
      ...notes,
      steps.length > 0
        ? `${client.name} is connected to ${bank.name}, from its next conversation on. See what it learns at ${url}/banks/${bank.id}`
        : `${client.name} is already connected to ${bank.name}. Nothing was changed.`,
      next ? `One step is left. ${next}` : 'To try the whole loop, run "cairn doctor".',
    ].join("\n"),
  );
}
