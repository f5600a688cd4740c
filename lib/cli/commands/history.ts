import type { Command } from "commander";
import { allPages } from "@/lib/contract/pages";
import { connect } from "../connect";
import { bankOption, positiveInteger } from "../option-values";
import { print, table, valueText } from "../output";

async function history(
  key: string,
  { bank, restore }: { bank: string; restore?: number },
  command: Command,
): Promise<void> {
  const client = await connect(command);
  const current = await client.getMemoryByKey({ bank, key });
  const { id } = current;
  if (restore !== undefined) {
    const restored = await client.restoreVersion({ bank, id, version: restore, if_version: current.version });
    return print(
      command,
      restored,
      ({ version }) => `${key} has the contents of version ${restore} again, as version ${version}.`,
    );
  }
  const versions = await allPages(
    (cursor) => client.listVersions({ bank, id, cursor }),
    (page) => page.versions,
  );
  const rows = [current, ...versions].map((one) => [
    one.version,
    one.written_at,
    one.author.name,
    valueText(one.value),
  ]);
  print(command, { current, versions }, () => table(["version", "written", "by", "value"], rows));
}

export function registerHistory(program: Command): void {
  program
    .command("history <key>")
    .description("list a memory's versions, or restore one")
    .addOption(bankOption())
    .option("--restore <version>", "bring this version back as the newest", positiveInteger)
    .action(history);
}
