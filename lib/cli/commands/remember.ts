import { text } from "node:stream/consumers";
import type { Command } from "commander";
import type { Client, OutputOf } from "@/lib/contract";
import { CairnError } from "@/lib/contract/errors";
import { connect } from "../connect";
import { bankOption, collect } from "../option-values";
import { print, table } from "../output";

interface Flags {
  bank: string;
  tag?: string[];
  replaces?: string[];
}

/** A first write makes its bank, which must not happen by a slip of the fingers. */
async function refuseMistyped(client: Client, bank: string): Promise<void> {
  const failure: unknown = await client.getBank({ bank }).catch((error) => error);
  if (!(failure instanceof CairnError) || failure.details.near === undefined) return;
  const advice = 'If you mean a new bank, make it first with "cairn banks create".';
  throw new CairnError(failure.code, `${failure.message} ${advice}`, failure.details);
}

function describe({ key, banks, held, similar, warnings = [] }: OutputOf<"remember">): string {
  const rows = similar.map((one) => [
    one.key,
    one.memory_at.slice(0, 10),
    one.may_be_outdated ? "yes" : "",
    one.text,
  ]);
  return [
    held.length > 0 && "It waits in the review inbox for a person.",
    held.length === 0 && (key ? `Saved in ${banks.join(", ")} as ${key}.` : "There was nothing to save."),
    ...warnings,
    rows.length > 0 && `\n${table(["similar", "date", "outdated?", "text"], rows)}`,
    rows.length > 0 && "To retire one of these, run the command again with --replaces <key>.",
  ]
    .filter(Boolean)
    .join("\n");
}

async function remember(
  words: string[],
  { bank, tag: tags, replaces }: Flags,
  command: Command,
): Promise<void> {
  const client = await connect(command);
  const given = words.join(" ");
  await refuseMistyped(client, bank);
  const content = given === "-" ? await text(process.stdin) : given;
  print(command, await client.remember({ banks: [bank], content, tags, replaces }), describe);
}

export function registerRemember(program: Command): void {
  program
    .command("remember")
    .description("save a fact, decision or lesson, as an agent's remember would")
    .argument("<text...>", "what to save; - reads it from standard input")
    .addOption(bankOption())
    .option("--tag <tag>", "a topic, or branch:NAME; repeat for several", collect)
    .option("--replaces <key>", "a memory that this makes untrue; repeat for several", collect)
    .action(remember);
}
