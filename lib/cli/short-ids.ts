import type { Command } from "commander";
import type { Client } from "@/lib/contract";
import { CairnError } from "@/lib/contract/errors";
import { allPages } from "@/lib/contract/pages";
import type { IdKind } from "@/lib/contract/schemas/short-id";
import { connect } from "./connect";

/** The start or the end of an id. Fewer digits would be met by chance. */
const SHORT_ID = /^(?=(?:-?[\da-f]){6})[\da-f-]{6,35}$/i;

type Find = (client: Client, part: string, bank: string | undefined) => Promise<string[]>;

interface Target {
  noun: string;
  find: Find;
  /** It also takes names, so text that fits no id is passed on as it is. */
  takesNames?: boolean;
}

const onServer =
  (kind: IdKind): Find =>
  async (client, part, bank) =>
    (await client.completeId({ kind, part, bank: kind === "bank" ? undefined : bank })).ids;

function fitting(part: string, ids: string[]): string[] {
  const digits = part.toLowerCase();
  return ids.filter((id) => id.startsWith(digits) || id.endsWith(digits));
}

/** Each place may need a permission that the key lacks, so only a failure of all of them counts. */
function inAnyOf(...places: Find[]): Find {
  return async (...search) => {
    const results = await Promise.allSettled(places.map((find) => find(...search)));
    const [first] = results;
    if (first?.status === "rejected" && results.every(({ status }) => status === "rejected"))
      throw first.reason;
    return [...new Set(results.flatMap((result) => (result.status === "fulfilled" ? result.value : [])))];
  };
}

const ownKeys: Find = async (client, part) => {
  const keys = await allPages(
    (cursor) => client.listKeys({ cursor }),
    (page) => page.keys.map(({ id }) => id),
  );
  return fitting(part, keys);
};

function findings(
  list: (client: Client, page: { bank: string; limit: number }) => Promise<{ finding_id: string }[]>,
): Find {
  return async (client, part, bank = "") =>
    fitting(
      part,
      (await list(client, { bank, limit: 200 })).map(({ finding_id }) => finding_id),
    );
}

const BANK: Target = { noun: "bank", find: onServer("bank"), takesNames: true };
const MEMORY: Target = { noun: "memory", find: onServer("memory_key"), takesNames: true };
const FINDING: Target = {
  noun: "finding",
  find: inAnyOf(
    findings(async (client, page) => (await client.findCredentials(page)).findings),
    findings(async (client, page) => (await client.findDuplicates(page)).pairs),
    findings(async (client, page) => (await client.listEmptyQueries(page)).queries),
    onServer("dismissed_finding"),
  ),
};
const FINDING_ID_LENGTH = 16;

/** By the name of the option or argument. The bank comes first, since the others are looked for in it. */
const TARGETS: Record<string, Target> = {
  bank: BANK,
  key: MEMORY,
  keep: MEMORY,
  duplicate: MEMORY,
  replaces: MEMORY,
  overwrite: MEMORY,
  theirs: MEMORY,
  finding: FINDING,
  keyId: { noun: "key", find: inAnyOf(onServer("actor"), ownKeys) },
  account: { noun: "account that changed something", find: onServer("actor") },
  import: { noun: "import", find: onServer("request") },
  request: { noun: "request", find: onServer("request") },
  run: { noun: "run", find: onServer("run"), takesNames: true },
};

function targetOf(command: Command, name: string): Target | undefined {
  if (name !== "id") return TARGETS[name];
  const source: IdKind | undefined = command.opts().in;
  if (source) return { noun: source, find: onServer(source) };
  return command.parent?.name() === "keys" ? { noun: "key", find: ownKeys } : undefined;
}

async function complete(command: Command, target: Target | undefined, value: unknown): Promise<unknown> {
  if (Array.isArray(value)) return Promise.all(value.map((item) => complete(command, target, item)));
  if (!target || typeof value !== "string" || !SHORT_ID.test(value)) return value;
  if (target === FINDING && value.length === FINDING_ID_LENGTH) return value;

  const { bank } = command.opts();
  const search = async (): Promise<string[]> =>
    target.find(await connect(command), value, typeof bank === "string" ? bank : undefined);
  // With a name, the command itself says what is wrong, if anything is.
  const [id, ...others] = await (target.takesNames ? search().catch(() => []) : search());
  if (others.length > 0) {
    const choices = [id, ...others].join(", ");
    throw new CairnError(
      "invalid_input",
      `${value} fits more than one ${target.noun}: ${choices}. Give more of the id, or its end.`,
    );
  }
  if (id !== undefined || target.takesNames) return id ?? value;
  throw new CairnError("not_found", `No ${target.noun} has an id that starts or ends with ${value}.`);
}

/** Runs before every command, so that each takes a short id wherever it takes an id. */
export async function completeShortIds(command: Command): Promise<void> {
  for (const name of Object.keys(TARGETS).filter((each) => command.getOptionValue(each) !== undefined))
    command.setOptionValue(name, await complete(command, TARGETS[name], command.getOptionValue(name)));
  for (const [place, argument] of command.registeredArguments.entries())
    command.processedArgs[place] = await complete(
      command,
      targetOf(command, argument.name()),
      command.processedArgs[place],
    );
}
