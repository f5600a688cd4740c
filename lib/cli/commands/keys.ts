import { type Command, Option } from "commander";
import { isUnprotected, KEY_DEFAULTS } from "@/lib/contract/key-defaults";
import { allPages } from "@/lib/contract/pages";
import { PERMISSIONS, type Permission } from "@/lib/contract/permissions";
import type { ApiKey, NewApiKey } from "@/lib/contract/schemas/api-key";
import { connect } from "../connect";
import { collect, positiveInteger } from "../option-values";
import { print, table } from "../output";

interface CreateFlags {
  permission?: Permission[];
  bank?: string[];
  user?: string;
  days?: number;
  allowDeletes?: boolean;
}

interface UpdateFlags extends CreateFlags {
  name?: string;
  allBanks?: boolean;
  anyUser?: boolean;
  neverExpire?: boolean;
  protectHistory?: boolean;
}

const DAY_MS = 24 * 3_600_000;

function expiryIn(days: number | undefined): string | undefined {
  return days ? new Date(Date.now() + Math.min(days, 36_500) * DAY_MS).toISOString() : undefined;
}

function deletesOf(key: ApiKey): string {
  if (key.protect_history) return "archive";
  return isUnprotected(key) ? "for good" : "";
}

function stateOf({ revoked_at, expires_at }: ApiKey): string {
  if (revoked_at) return "revoked";
  if (!expires_at) return "active";
  return Date.parse(expires_at) <= Date.now() ? "expired" : `until ${expires_at.slice(0, 10)}`;
}

/** Only the secret goes to standard output, so that a script can capture it. */
function showOnce(command: Command, created: NewApiKey): void {
  process.stderr.write(`Key ${created.id}. It is shown only this once.\n`);
  if (isUnprotected(created)) {
    process.stderr.write(
      `Its deletes cannot be undone. To change that: cairn keys update ${created.id} --protect-history\n`,
    );
  }
  print(command, created, ({ key }) => key);
}

export function registerKeys(program: Command): void {
  const keys = program
    .command("keys")
    .alias("key")
    .description("list, create, change, rotate and revoke API keys");

  keys
    .command("list", { isDefault: true })
    .description("list your keys")
    .action(async (_flags, command: Command) => {
      const client = await connect(command);
      const found = await allPages(
        (cursor) => client.listKeys({ cursor }),
        (page) => page.keys,
      );
      print(command, { keys: found }, () =>
        table(
          ["id", "name", "starts", "permissions", "deletes", "state", "last used"],
          found.map((key) => [
            key.id,
            key.name,
            key.start,
            key.permissions.join(" "),
            deletesOf(key),
            stateOf(key),
            key.last_used_at ?? "never",
          ]),
        ),
      );
    });

  keys
    .command("create <name>")
    .description("create a key and print it once")
    .option(
      "--permission <name>",
      `repeat for several (default: memory:write). One of ${PERMISSIONS.join(", ")}`,
      collect,
    )
    .option("--bank <bank>", "limit it to this bank; repeat for several", collect)
    .option("--user <user>", "limit it to this user and their sessions")
    .option("--days <count>", "let it expire after this many days", positiveInteger)
    .option("--allow-deletes", "let it delete for good; without this its deletes only archive")
    .action(async (name: string, flags: CreateFlags, command: Command) => {
      const created = await (await connect(command)).createKey({
        name,
        permissions: flags.permission ?? KEY_DEFAULTS.permissions,
        banks: flags.bank,
        user: flags.user,
        protect_history: flags.allowDeletes ? false : KEY_DEFAULTS.protect_history,
        expires_at: expiryIn(flags.days),
      });
      showOnce(command, created);
    });

  keys
    .command("update <id>")
    .description("rename a key or change its limits; its secret stays the same")
    .option("--name <name>", "its new name")
    .option("--permission <name>", "replace its permissions; repeat for several", collect)
    .option("--bank <bank>", "limit it to this bank; repeat for several", collect)
    .addOption(new Option("--all-banks", "let it reach every bank").conflicts("bank"))
    .option("--user <user>", "limit it to this user and their sessions")
    .addOption(new Option("--any-user", "let it reach every user").conflicts("user"))
    .option("--days <count>", "let it expire this many days from now", positiveInteger)
    .addOption(new Option("--never-expire", "remove its expiry").conflicts("days"))
    .option("--protect-history", "make its deletes only archive")
    .addOption(new Option("--allow-deletes", "let it delete for good").conflicts("protectHistory"))
    .action(async (id: string, flags: UpdateFlags, command: Command) => {
      if (Object.keys(flags).length === 0)
        throw new Error("Say what to change. `cairn keys update --help` lists the options.");
      const updated = await (await connect(command)).updateKey({
        id,
        name: flags.name,
        permissions: flags.permission,
        banks: flags.allBanks ? null : flags.bank,
        user: flags.anyUser ? null : flags.user,
        protect_history: flags.allowDeletes ? false : flags.protectHistory,
        expires_at: flags.neverExpire ? null : expiryIn(flags.days),
      });
      print(command, updated, ({ name }) => `Updated ${name}.`);
    });

  keys
    .command("rotate <id>")
    .description("give a key a new secret; the old one stops at once")
    .action(async (id: string, _flags, command: Command) =>
      showOnce(command, await (await connect(command)).rotateKey({ id })),
    );

  keys
    .command("revoke <id>")
    .description("revoke a key at once")
    .action(async (id: string, _flags, command: Command) => {
      print(command, await (await connect(command)).revokeKey({ id }), ({ name }) => `Revoked ${name}.`);
    });
}
