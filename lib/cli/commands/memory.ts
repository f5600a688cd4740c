import { text } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { CairnError } from "@/lib/contract/errors";
import { parseJson } from "@/lib/contract/json";
import { allPages } from "@/lib/contract/pages";
import type { Memory, Tier } from "@/lib/contract/schemas/memory";
import { connect } from "../connect";
import type { SetupFlags } from "../hermes/setup";
import { bankOption, collect, positiveInteger } from "../option-values";
import { print, table, valueText } from "../output";

interface Flags {
  bank: string;
  tag?: string[];
  tier?: Tier;
  search?: string;
  scope: "active" | "archived" | "all";
  limit: number;
  summary?: string;
  priority?: number;
  parseJson?: boolean;
  ifVersion?: number;
  yes?: boolean;
}

const tierOption = (): Option =>
  new Option("--tier <tier>", "the tier").choices(["working", "contextual", "longterm"]);

async function list({ bank, search, tag: tags, tier, scope, limit }: Flags, command: Command): Promise<void> {
  const client = await connect(command);
  const filters = { bank, search, tags, tier, scope, limit: Math.min(limit, 200) };
  const memories = await allPages(
    (cursor) => client.listMemories({ ...filters, cursor }),
    (page) => page.memories,
    limit,
  );
  const rows = memories.map((one) => [
    one.key,
    one.is_archived ? "archived" : one.tier,
    one.priority,
    one.memory_at.slice(0, 10),
    valueText(one.value),
  ]);
  print(command, { memories }, () =>
    rows.length > 0 ? table(["key", "tier", "priority", "date", "value"], rows) : "Nothing matches.",
  );
}

async function put(key: string, given: string, flags: Flags, command: Command): Promise<void> {
  const { bank, summary, tag: tags, tier, priority, ifVersion: if_version } = flags;
  const client = await connect(command);
  const sent = given === "-" ? (await text(process.stdin)).replace(/\r?\n$/, "") : given;
  const value = flags.parseJson ? parseJson(sent) : sent;
  const saved = await client.putMemory({ bank, key, value, summary, tags, tier, priority, if_version });
  print(command, saved, ({ version, warnings = [] }) =>
    [`Saved ${key} as version ${version}.`, ...warnings].join("\n"),
  );
}

function setArchived(is_archived: boolean): (key: string, flags: Flags, command: Command) => Promise<void> {
  return async (key, { bank }, command) => {
    const client = await connect(command);
    const { id } = await client.getMemoryByKey({ bank, key });
    print(
      command,
      await client.updateMemory({ bank, id, is_archived }),
      () => `${key} is ${is_archived ? "archived" : "active"}.`,
    );
  };
}

async function remove(key: string, { bank, yes }: Flags, command: Command): Promise<void> {
  const client = await connect(command);
  const { id } = await client.getMemoryByKey({ bank, key });
  if (!yes)
    throw new CairnError(
      "invalid_input",
      `This would delete ${key} and its history for good. Add --yes to confirm, or archive it.`,
    );
  print(command, await client.deleteMemory({ bank, id }), ({ deleted }) =>
    deleted ? `Deleted ${key}.` : `Archived ${key}, since this key protects history.`,
  );
}

export function registerMemory(program: Command): void {
  const memory = program
    .command("memory")
    .alias("memories")
    .description("list, read, write, archive and delete memories");
  const inBank = (usage: string, description: string): Command =>
    memory.command(usage).description(description).addOption(bankOption());

  inBank("list", "list memories, newest first")
    .option("--search <text>", "a literal part of the key or text")
    .option("--tag <tag>", "has this tag; repeat for any of several", collect)
    .addOption(tierOption())
    .addOption(
      new Option("--scope <scope>", "which to list").choices(["active", "archived", "all"]).default("active"),
    )
    .option("--limit <count>", "the most to list", positiveInteger, 50)
    .action(list);
  inBank("get <key>", "print a memory's value; --json prints every field").action(
    async (key: string, { bank }: Flags, command: Command) => {
      print(command, await (await connect(command)).getMemoryByKey({ bank, key }), ({ value }: Memory) =>
        valueText(value, 2),
      );
    },
  );
  inBank("put <key> <value>", "create or update a memory; a value of - reads standard input")
    .option("--parse-json", "read the value as JSON, not as text")
    .option("--summary <text>", "a one-line summary")
    .option("--tag <tag>", "repeat for several; replaces its tags", collect)
    .addOption(tierOption())
    .option("--priority <1-100>", "higher comes first", positiveInteger)
    .option("--if-version <number>", "fail unless it is still at this version", positiveInteger)
    .action(put);
  inBank("archive <key>", "take a memory out of lists and recall").action(setArchived(true));
  inBank("unarchive <key>", "bring an archived memory back").action(setArchived(false));
  inBank("delete <key>", "delete a memory and its history, for good")
    .option("--yes", "confirm it")
    .action(remove);

  memory
    .command("setup <bank>")
    .description("connect another program's memory to a bank; prints the plan unless --apply is given")
    .addOption(new Option("--target <program>", "the program").choices(["hermes"]).makeOptionMandatory())
    .option("--hermes-home <folder>", "the profile's folder (default: HERMES_HOME, or ~/.hermes)")
    .option("--shared <banks>", "read-only banks, separated by commas")
    .option("--apply", "carry the plan out")
    .option("--replace", "also replace another provider, other settings or changed plugin files")
    .action(async (bank: string, flags: SetupFlags, command: Command) =>
      (await import("../hermes/setup")).setUpHermes(bank, flags, command),
    );
}
