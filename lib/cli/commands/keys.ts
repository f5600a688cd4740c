import type { Command } from "commander";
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

const DAY_MS = 24 * 3_600_000;

function stateOf({ revoked_at, expires_at }: ApiKey): string {
  if (revoked_at) return "revoked";
  if (!expires_at) return "active";
  return Date.parse(expires_at) <= Date.now() ? "expired" : `until ${expires_at.slice(0, 10)}`;
}

/** Only the secret goes to standard output, so that a script can capture it. */
function showOnce(command: Command, created: NewApiKey): void {
  process.stderr.write(`Key ${created.id}. It is shown only this once.\n`);
  print(command, created, ({ key }) => key);
}

export function registerKeys(program: Command): void {
  const keys = program.command("keys").alias("key").description("list, create, rotate and revoke API keys");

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
          ["id", "name", "starts", "permissions", "state", "last used"],
          found.map((key) => [
            key.id,
            key.name,
            key.start,
            key.permissions.join(" "),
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
        permissions: flags.permission ?? ["memory:read", "memory:write"],
        banks: flags.bank,
        user: flags.user,
        protect_history: !flags.allowDeletes,
        expires_at: flags.days
          ? new Date(Date.now() + Math.min(flags.days, 36_500) * DAY_MS).toISOString()
          : undefined,
      });
      showOnce(command, created);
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
