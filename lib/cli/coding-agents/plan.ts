import type { Command } from "commander";
import { serverUrl } from "@/lib/cli/connect";
import { CAPTURE_DAYS } from "@/lib/contract/capture";
import { CairnError } from "@/lib/contract/errors";
import type { Checkout } from "@/lib/hooks/checkout";
import { type Connection, readConnections } from "@/lib/hooks/connections";
import { readText } from "@/lib/hooks/files";
import { createClient } from "@/lib/sdk";
import { type BankChoice, chooseCaptureBank, chooseProjectBank, listAllBanks } from "./choose-banks";
import { type FileChange, installing } from "./client-settings";
import type { Client } from "./clients";
import { connectHome, programPath, programText, withTilde } from "./program";
import { currentCheckout, identify } from "./repository";
import { findRuleFiles, type RuleFile } from "./rule-files";

export interface ConnectFlags {
  bank?: string;
  capture?: boolean;
  import?: boolean;
  setupKey?: string;
  dryRun?: boolean;
}

export type Api = ReturnType<typeof createClient>;

export interface Plan {
  client: Client;
  checkout: Checkout;
  url: string;
  before?: Connection;
  captures: boolean;
  /** Missing when the key from before serves. */
  fresh?: { admin: Api; project: BankChoice; capture?: BankChoice };
  files: FileChange[];
  toImport: RuleFile[];
  /** Personal files that are not offered, because others can read the bank. */
  withheld: RuleFile[];
}

export function adminKey({ setupKey }: ConnectFlags): string | undefined {
  return setupKey ?? (process.env.CAIRN_API_KEY?.trim() || undefined);
}

export function filesToWrite(client: Client): FileChange[] {
  const path = programPath();
  const program = { path, holds: "the program that they run", before: readText(path), after: programText() };
  return [...installing(client), program].filter(({ before, after }) => before !== after);
}

async function stillServes(
  before: Connection,
  url: string,
  captures: boolean,
  bank?: string,
): Promise<boolean> {
  if (before.url !== url || (captures && !before.captureBank)) return false;
  if (bank !== undefined && bank !== before.bank.id && bank !== before.bank.name) return false;
  const api = createClient({ url, apiKey: before.key, retries: 0 });
  try {
    await api.getBank({ bank: before.bank.id });
    if (captures && before.captureBank) await api.getBank({ bank: before.captureBank.id });
    return true;
  } catch (error) {
    if (error instanceof CairnError && [401, 403, 404].includes(error.status)) return false;
    throw error;
  }
}

async function openAdmin(url: string, flags: ConnectFlags): Promise<Api> {
  const advice = `Open ${url}/connect for a command with a key in it, or set CAIRN_API_KEY to a key with memory:write, bank:manage and key:manage.`;
  const apiKey = adminKey(flags);
  if (!apiKey) throw new CairnError("unauthorized", `This needs a key to make the bank with. ${advice}`);
  const admin = createClient({ url, apiKey, retries: 0 });
  await admin.listKeys({ limit: 1 }).catch((error) => {
    if (!(error instanceof CairnError) || ![401, 403].includes(error.status)) throw error;
    const problem = error.status === 401 ? "is not valid, or has been used" : "may not make other keys";
    throw new CairnError(error.code, `The key that you gave ${problem}. ${advice}`);
  });
  return admin;
}

/** Reads the repository, the client's settings and the server, and changes nothing. */
export async function makePlan(client: Client, flags: ConnectFlags, command: Command): Promise<Plan> {
  const checkout = currentCheckout();
  const files = filesToWrite(client);
  const before = readConnections(connectHome(), client.id)[checkout.commonDir];
  const isNamed = command.optsWithGlobals().url || process.env.CAIRN_URL;
  const url = before && !isNamed ? before.url : serverUrl(command);
  const captures = flags.capture ?? (!before || before.captureBank !== undefined);
  const plan: Plan = { client, checkout, url, before, captures, files, toImport: [], withheld: [] };

  if (!before || !(await stillServes(before, url, captures, flags.bank))) {
    const admin = await openAdmin(url, flags);
    const banks = await listAllBanks(admin);
    const earlier = banks.find(({ id }) => id === before?.bank.id)?.id;
    const project = await chooseProjectBank(admin, banks, identify(checkout), flags.bank ?? earlier);
    plan.fresh = {
      admin,
      project,
      capture: captures ? await chooseCaptureBank(admin, banks, project) : undefined,
    };
  }
  const project = plan.fresh?.project;
  const isNewBank = project !== undefined && (!before || project.found?.id !== before.bank.id);
  if ((flags.import ?? isNewBank) && project?.found?.role !== "reader") {
    const found = await findRuleFiles(client, checkout);
    plan.withheld = found.filter(({ isPersonal }) => isPersonal && project?.isShared && !flags.import);
    plan.toImport = found.filter((file) => !plan.withheld.includes(file));
  }
  return plan;
}

function describeBank({ name, found, isShared }: BankChoice): string {
  if (!found) return `Make the bank ${name} for this repository's lessons.`;
  if (found.role !== "owner")
    return `Use the bank ${name} (${found.id}), which someone has shared with you as a ${found.role}.`;
  return `Use your bank ${name}${isShared ? ", which others can read" : ""}.`;
}

export function describeFiles(files: RuleFile[]): string {
  const [rules, own] = [files.filter((file) => !file.isPersonal), files.filter((file) => file.isPersonal)];
  const names = rules.slice(0, 6).map(({ name }) => name);
  if (rules.length > names.length) names.push(`${rules.length - names.length} more rule files`);
  if (own.length > 0)
    names.push(`the client's own memory folder (${own.length} ${own.length === 1 ? "file" : "files"})`);
  return new Intl.ListFormat("en-GB").format(names);
}

/** Each thing that would change. With none, there is nothing to do. */
export function describePlan({ fresh, before, captures, files, toImport, withheld }: Plan): string[] {
  const steps = [
    fresh && describeBank(fresh.project),
    fresh?.capture &&
      `Capture each turn: keep your prompt and the final answer, with credentials redacted and no tool output, for ${CAPTURE_DAYS} days in the private bank ${fresh.capture.name}. Add --no-capture to switch this off.`,
    !captures && (fresh || before?.captureBank) && "Capture no turns. Add --capture to switch that on.",
    fresh &&
      `Make a protected key that reaches ${fresh.capture ? "only these two banks" : "only that bank"}, and keep it in ${withTilde(connectHome())}.`,
    ...files.map(
      (file) =>
        `${file.before === undefined ? "Create" : "Update"} ${withTilde(file.path)}, for ${file.holds}.`,
    ),
    toImport.length > 0 && `Import ${describeFiles(toImport)}. Add --no-import to leave this out.`,
    withheld.length > 0 &&
      `Leave out ${describeFiles(withheld)}, since others can read the bank. Add --import to bring it in.`,
  ];
  return steps.filter((step) => typeof step === "string");
}
