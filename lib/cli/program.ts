import { Command } from "commander";
import { registerActivity } from "@/lib/cli/commands/activity";
import { registerBackup } from "@/lib/cli/commands/backup";
import { registerBanks } from "@/lib/cli/commands/banks";
import { registerConnect } from "@/lib/cli/commands/connect";
import { registerDoctor } from "@/lib/cli/commands/doctor";
import { registerEval } from "@/lib/cli/commands/eval";
import { registerExport } from "@/lib/cli/commands/export";
import { registerExposure } from "@/lib/cli/commands/exposure";
import { registerHealth } from "@/lib/cli/commands/health";
import { registerHistory } from "@/lib/cli/commands/history";
import { registerImport } from "@/lib/cli/commands/import";
import { registerKeys } from "@/lib/cli/commands/keys";
import { registerMcp } from "@/lib/cli/commands/mcp";
import { registerMemory } from "@/lib/cli/commands/memory";
import { registerPast } from "@/lib/cli/commands/past";
import { registerRecall } from "@/lib/cli/commands/recall";
import { registerRemember } from "@/lib/cli/commands/remember";
import { registerResetPassword } from "@/lib/cli/commands/reset-password";
import { registerRollback } from "@/lib/cli/commands/rollback";
import { registerServe } from "@/lib/cli/commands/serve";
import { registerShard } from "@/lib/cli/commands/shard";
import { printFailure } from "@/lib/cli/output";
import { completeShortIds } from "@/lib/cli/short-ids";
import { version } from "@/lib/package";

// In the order that --help lists them. A command that needs lib/core imports it when it runs.
const COMMANDS: ((program: Command) => void)[] = [
  registerServe,
  registerConnect,
  registerDoctor,
  registerBanks,
  registerMemory,
  registerHistory,
  registerActivity,
  registerPast,
  registerRollback,
  registerExposure,
  registerKeys,
  registerBackup,
  registerShard,
  registerRecall,
  registerRemember,
  registerEval,
  registerHealth,
  registerImport,
  registerExport,
  registerMcp,
  registerResetPassword,
];

const ENVIRONMENT_HELP = `
Environment:
  CAIRN_URL      the server to talk to (default http://127.0.0.1:3000)
  CAIRN_API_KEY  a key from the dashboard's Keys page

In place of an id you can give its first or last six digits, or more.
Run "cairn <command> --help" for a command's options.`;

export async function runProgram(args: string[]): Promise<void> {
  const program = new Command("cairn")
    .description("A memory server for AI agents, with a dashboard for people.")
    .version(version, "-V, --version")
    .option("--json", "print JSON, for scripts")
    .option("--url <url>", "the server to talk to, in place of CAIRN_URL")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see the usage.")
    .addHelpText("after", ENVIRONMENT_HELP)
    .hook("preAction", (_program, command) => completeShortIds(command));
  for (const register of COMMANDS) register(program);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    printFailure(program, error);
    process.exitCode = 1;
  }
}
