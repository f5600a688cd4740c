import { type Command, Option } from "commander";
import { connect } from "@/lib/cli/connect";
import { print } from "@/lib/cli/output";
import { startProgress } from "@/lib/cli/progress";
import { CairnError } from "@/lib/contract/errors";
import { FORMAT_LABELS, PHASE_LABELS, warningExtent } from "@/lib/contract/import-wording";
import type { ImportFormat, ImportProgress, ImportReport } from "@/lib/contract/schemas/transfer";

interface Flags {
  bank?: string;
  dryRun?: boolean;
  format?: ImportFormat;
  encoding?: string;
  timeZone?: string;
  dateOrder?: "dmy" | "mdy";
  keepExisting?: boolean;
  singleBank?: boolean;
  sameName?: "replace" | "beside";
  column?: string[];
}

const EXAMPLES = `
Examples:
  cairn import notes.csv --bank notes --dry-run
  cairn import ~/vault --bank notes
  cairn import chatgpt-export.zip --bank chats
  AGENTPLAYBOOKS_API_KEY=... cairn import https://HOST/api/playbooks/GUID --bank agent`;

export function registerImport(program: Command): void {
  program
    .command("import")
    .description("bring in memories from a file, a folder or an AgentPlaybooks server, all or none")
    .argument("<source>", "a file or folder, a playbook's address, or - for standard input")
    .option("--bank <bank>", "the bank's name or id (default: named after the file)")
    .option("--dry-run", "show what would happen and change nothing")
    .addOption(
      new Option("--format <format>", "in place of detecting it").choices(Object.keys(FORMAT_LABELS)),
    )
    .option("--encoding <name>", "such as shift_jis, in place of detecting it")
    .option("--time-zone <zone>", "the zone of times that name none, such as UTC or Europe/Oslo")
    .addOption(new Option("--date-order <order>", "how to read 01/02/2024").choices(["dmy", "mdy"]))
    .option(
      "--column <name=field>",
      "how to read a column, such as Note=value or Phone=skip (repeatable)",
      (choice: string, earlier: string[] = []) => [...earlier, choice],
    )
    .addOption(
      new Option("--same-name <choice>", "when a Markdown file of this name was imported before").choices([
        "replace",
        "beside",
      ]),
    )
    .option("--keep-existing", "leave a memory alone when its key is already in the bank")
    .option("--single-bank", "put Mem0 users' memories in this bank, not in their own")
    .addHelpText("after", EXAMPLES)
    .action(runImport);
}

async function runImport(argument: string, flags: Flags, command: Command): Promise<void> {
  const client = await connect(command);
  const { openSource } = await import("@/lib/cli/import/source");
  const source = await openSource(argument, flags.format === "markdown");
  const bank = flags.bank ?? source.bank;
  if (bank === undefined)
    throw new CairnError("invalid_input", "Standard input has no name. Add --bank NAME.");

  let bar = { phase: "uploading", ...startProgress(PHASE_LABELS.uploading) };
  function onProgress({ phase, done, total }: ImportProgress): void {
    if (phase !== bar.phase) bar = { phase, ...startProgress(PHASE_LABELS[phase]) };
    bar.update(done, total ?? source.size);
  }
  const input = {
    bank,
    data: source.data,
    file_name: source.fileName,
    dry_run: flags.dryRun,
    format: flags.format,
    encoding: flags.encoding,
    time_zone: flags.timeZone,
    date_order: flags.dateOrder,
    keep_existing: flags.keepExisting,
    columns: flags.column,
    same_name: flags.sameName,
    single_bank: flags.singleBank,
  };
  const report = await client.importFile(input, { onProgress }).finally(() => bar.stop());
  print(command, report, () => describeReport(report, source.note));
}

function describeReport(report: ImportReport, note?: string): string {
  const formats = report.formats.map((format) => FORMAT_LABELS[format]).join(", ");
  const counted = (counts: Record<string, number>): string =>
    Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([name, count]) => `${name}: ${count.toLocaleString("en")}`)
      .join(", ");
  const { created, updated, unchanged, skipped, archived, versions, links, threads, messages } = report;
  return [
    `${report.dry_run ? "Would import" : "Imported"} ${formats} into ${report.banks.join(", ")}`,
    `  ${counted({ new: created, updated, unchanged, skipped, archived, "earlier versions": versions, links, threads, messages }) || "nothing new"}`,
    ...report.archived_memories.map(
      ({ key }) => `  - ${report.dry_run ? "would archive" : "archived"} ${JSON.stringify(key)}`,
    ),
    ...(archived > report.archived_memories.length
      ? [`  - and ${archived - report.archived_memories.length} more`]
      : []),
    ...report.same_name
      .filter(({ choice }) => choice === "beside")
      .map(
        ({ file, document_id }) =>
          `  ${JSON.stringify(file)} goes beside another file of that name, as ${JSON.stringify(document_id)}. To replace that one, use --same-name replace.`,
      ),
    ...(archived > 0 && report.dry_run && report.same_name.length > 0
      ? ["  If this is another file of the same name, add --same-name beside."]
      : []),
    ...(note ? [`  ! ${note}`] : []),
    ...report.warnings.map(
      (warning) => `  ! ${warning.message}${warningExtent(warning) && ` (${warningExtent(warning)})`}`,
    ),
    report.dry_run ? "This was a dry run: nothing was changed." : `Import id: ${report.import_id}`,
  ].join("\n");
}
