import { type Command, Option } from "commander";
import { describeConflict, describeLimits, describeOthers } from "@/lib/contract/rollback-wording";
import type { RollbackReport } from "@/lib/contract/schemas/rollback";
import { connect } from "../connect";
import { describeChange } from "../describe-change";
import { collect } from "../option-values";
import { print, table } from "../output";
import { type SelectorOptions, selectorOf, withSelectorOptions } from "../selector-options";

interface Options extends SelectorOptions {
  bank?: string;
  revoke?: boolean;
  dryRun?: boolean;
  overwrite?: string[];
  theirs?: string[];
}

function describe(report: RollbackReport, revokes: boolean): string {
  const { items, changed, conflicts, dry_run, rollback_id, bank_ids } = report;
  const rows = items.map((item) => [
    item.key,
    item.conflict ? "conflict" : item.action,
    item.conflict ? describeConflict(item) : describeChange(item.current, item.target),
  ]);
  const unlisted = changed.length + conflicts.length - items.length;
  return [
    rows.length > 0 && table(["key", "action", "how"], rows, 140),
    unlisted > 0 && `And ${unlisted} more. --json lists every key.`,
    revokes && !dry_run && "The key is revoked.",
    `${dry_run ? "Would roll back" : "Rolled back"}: ${changed.length}. Conflicts: ${conflicts.length}.`,
    report.others.length > 0 && `Also: ${describeOthers(report)}.`,
    conflicts.length > 0 &&
      "Conflicts stay as they are. Add --overwrite <key> to roll one back all the same.",
    ...describeLimits(report),
    ...(rollback_id
      ? bank_ids.map((id) => `To undo: cairn rollback --bank ${id} --request ${rollback_id}`)
      : []),
  ]
    .filter(Boolean)
    .join("\n");
}

async function rollback(options: Options, command: Command): Promise<void> {
  const { bank, keyId, after, revoke, overwrite = [], theirs = [] } = options;
  const resolve = [
    ...overwrite.map((key) => ({ key })),
    ...theirs.map((key) => ({ key, to: "theirs" as const })),
  ];
  const common = { dry_run: options.dryRun, resolve, limit: 200 };
  const client = await connect(command);
  if (revoke) {
    if (!keyId) throw new Error("--revoke needs --key-id.");
    const report = await client.revokeAndRollBack({ id: keyId, after, ...common });
    return print(command, report, () => describe(report, true));
  }
  if (!bank) throw new Error("Name a bank with --bank, or use --revoke to cover all of a key's banks.");
  const report = await client.rollBack({ bank, ...selectorOf(options), ...common });
  print(command, report, () => describe(report, false));
}

export function registerRollback(program: Command): void {
  const revoke = new Option("--revoke", "revoke --key-id, and undo its writes in all its banks");
  withSelectorOptions(program.command("rollback"))
    .description("undo the changes of a key, run, import or time range")
    .option("--bank <bank>", "a bank's name or id")
    .addOption(revoke.conflicts(["bank", "account", "job", "run", "import", "request", "before"]))
    .option("--dry-run", "show what would change, and change nothing")
    .option("--overwrite <key>", "roll back this conflict too (repeatable)", collect)
    .option("--theirs <key>", "take this conflict back to the other editor's version (repeatable)", collect)
    .action(rollback);
}
