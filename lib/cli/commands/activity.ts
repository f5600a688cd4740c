import type { Command } from "commander";
import { allPages } from "@/lib/contract/pages";
import { connect } from "../connect";
import { describeChange } from "../describe-change";
import { positiveInteger } from "../option-values";
import { print, table } from "../output";
import { type SelectorOptions, selectorOf, withSelectorOptions } from "../selector-options";

type Options = SelectorOptions & { bank?: string; kind?: string; limit: number };

async function activity(options: Options, command: Command): Promise<void> {
  const client = await connect(command);
  const { bank, kind, limit } = options;
  const events = await allPages(
    (cursor) =>
      client.listActivity({ bank, kind, ...selectorOf(options), limit: Math.min(limit, 200), cursor }),
    (page) => page.events,
    limit,
  );
  const rows = events.map((event) => [
    event.at,
    event.bank_name,
    event.actor.name,
    event.surface,
    event.run_id,
    event.kind,
    event.key,
    describeChange(event.before, event.after),
  ]);
  const head = ["at", "bank", "by", "via", "run", "kind", "key", "change"];
  print(command, { events }, () => (rows.length > 0 ? table(head, rows, 140) : "No changes."));
}

export function registerActivity(program: Command): void {
  withSelectorOptions(program.command("activity"))
    .description("list who changed what, newest first")
    .option("--bank <bank>", "a bank's name or id (default: all)")
    .option("--kind <kind>", "created, edited, adjusted, archived, unarchived or deleted")
    .option("--limit <count>", "how many changes", positiveInteger, 50)
    .action(activity);
}
