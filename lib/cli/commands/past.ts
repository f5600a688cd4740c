import type { Command } from "commander";
import { allPages } from "@/lib/contract/pages";
import { describeGaps } from "@/lib/contract/rollback-wording";
import { connect } from "../connect";
import { describeChange, describeValue } from "../describe-change";
import { bankOption } from "../option-values";
import { print, table } from "../output";
import { moment } from "../selector-options";

const PAGE = 200;

async function view(bank: string, at: string, command: Command): Promise<void> {
  const client = await connect(command);
  const pages = await allPages(
    (cursor) => client.viewPast({ bank, at, limit: PAGE, cursor }),
    (page) => [page],
  );
  const memories = pages.flatMap((page) => page.memories);
  const gaps = pages[0]?.gaps;
  const rows = memories.map(({ key, snapshot }) => [
    key,
    snapshot.version,
    snapshot.tier,
    snapshot.priority,
    snapshot.is_archived ? "yes" : "",
    describeValue(snapshot, 80),
  ]);
  const head = ["key", "version", "tier", "priority", "archived", "value"];
  print(command, { memories, gaps }, () =>
    [table(head, rows), ...(gaps ? describeGaps(gaps) : [])].join("\n"),
  );
}

async function compare(bank: string, from: string, to: string | undefined, command: Command): Promise<void> {
  const client = await connect(command);
  const pages = await allPages(
    (cursor) => client.comparePast({ bank, from, to, limit: PAGE, cursor }),
    (page) => [page],
  );
  const changes = pages.flatMap((page) => page.changes);
  const gaps = pages[0]?.gaps;
  const rows = changes.map(({ key, change, before, after }) => [key, change, describeChange(before, after)]);
  print(command, { changes, gaps }, () =>
    [table(["key", "change", "how"], rows, 140), ...(gaps ? describeGaps(gaps) : [])].join("\n"),
  );
}

export function registerPast(program: Command): void {
  program
    .command("past")
    .description("show a bank as it was, or what differs between two moments")
    .argument("<time>", "a time, or an age such as 2h", moment)
    .addOption(bankOption())
    .option("--compare [time]", "list what differs at this later time (default: now)", moment)
    .action((time: string, options: { bank: string; compare?: string | true }, command: Command) => {
      if (!options.compare) return view(options.bank, time, command);
      return compare(options.bank, time, options.compare === true ? undefined : options.compare, command);
    });
}
