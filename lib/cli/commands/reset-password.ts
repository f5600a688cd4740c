import { existsSync } from "node:fs";
import type { Command } from "commander";
import { print } from "@/lib/cli/output";
import type { Settings } from "@/lib/core/kernel/settings/settings";

interface ResetLink {
  path: string;
  /** The server's address, if a running one made the link. */
  url?: string;
}

export function registerResetPassword(program: Command): void {
  program
    .command("reset-password")
    .description("print a one-time link that sets an account's password")
    .argument("<email>", "the account's email")
    .option("--data-dir <folder>", "in place of CAIRN_DATA_DIR")
    .addHelpText(
      "after",
      "\nRun it on the server's machine, with the server's DATABASE_URL or CAIRN_DATA_DIR. It takes no API key.",
    )
    .action(resetPassword);
}

async function resetPassword(email: string, options: { dataDir?: string }, command: Command): Promise<void> {
  const { readSettings } = await import("@/lib/core/kernel/settings/settings");
  const settings = readSettings({
    ...process.env,
    CAIRN_DATA_DIR: options.dataDir ?? process.env.CAIRN_DATA_DIR,
  });
  const { path, url } = await requestLink(settings, email);

  const known = command.optsWithGlobals().url ?? settings.accounts.publicUrl ?? url ?? process.env.CAIRN_URL;
  const link = new URL(path, known || `http://127.0.0.1:${settings.port}`).href;
  print(command, { email, url: link }, () =>
    [
      `Open this link within an hour to choose a new password for ${email}. It works once.`,
      link,
      ...(known ? [] : ["The server must be running. If it is at another address, change the link's start."]),
    ].join("\n"),
  );
}

async function requestLink(settings: Settings, email: string): Promise<ResetLink> {
  const { databaseFolder } = await import("@/lib/db/embedded/open");
  // Opening would create an empty database there.
  if (!settings.databaseUrl && !existsSync(databaseFolder(settings.dataDir))) {
    throw new Error(
      `There is no database in ${settings.dataDir}. Set CAIRN_DATA_DIR or DATABASE_URL as the server has it.`,
    );
  }
  const { openCairn } = await import("@/lib/core/assemble/open");
  const { issueResetLink } = await import("@/lib/core/features/accounts/reset-link");
  const { askLocalServer } = await import("@/lib/server/local/ask");

  return openCairn({ settings, jobs: false }).then(
    async (cairn) => ({ path: await issueResetLink(cairn, email).finally(cairn.close) }),
    (failure) => askLocalServer(failure, settings.dataDir, "reset-link", { email }),
  );
}
