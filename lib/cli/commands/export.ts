import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { extname } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Command, Option } from "commander";
import { connect } from "@/lib/cli/connect";
import { print } from "@/lib/cli/output";
import type { ExportFormat } from "@/lib/contract/schemas/transfer";

interface Flags {
  bank: string;
  format?: ExportFormat;
  output?: string;
}

const FORMAT_BY_EXTENSION: Record<string, ExportFormat> = {
  ".jsonl": "jsonl",
  ".json": "json",
  ".csv": "csv",
  ".md": "markdown",
};

export function registerExport(program: Command): void {
  const formats = new Option("--format <format>", "default: by the output's name, or jsonl");
  program
    .command("export")
    .description("write a bank to standard output; JSON Lines and JSON include history, links and threads")
    .requiredOption("--bank <bank>", "the bank's name or id")
    .addOption(formats.choices(Object.values(FORMAT_BY_EXTENSION)))
    .option("-o, --output <file>", "write to this file")
    .action(runExport);
}

async function runExport({ bank, format, output }: Flags, command: Command): Promise<void> {
  const client = await connect(command);
  const exported = await client.exportBank({
    bank,
    format: format ?? FORMAT_BY_EXTENSION[extname(output ?? "").toLowerCase()],
  });
  if (!exported.includes_sensitive) {
    process.stderr.write("cairn: this key lacks memory:sensitive, so any sensitive memories are left out.\n");
  }
  if (exported.leaves_out)
    process.stderr.write(
      `cairn: this format leaves out ${exported.leaves_out}. JSON Lines holds them all.\n`,
    );
  if (output === undefined) return pipeline(exported.bytes, process.stdout, { end: false });

  // An export that is cut short must not replace an earlier, whole one.
  const partial = `${output}.${process.pid}.partial`;
  try {
    await pipeline(exported.bytes, createWriteStream(partial, { mode: 0o600 }));
    await rename(partial, output);
  } finally {
    await rm(partial, { force: true });
  }
  print(command, { file: output, bytes: exported.size }, () => `Exported ${bank} to ${output}`);
}
