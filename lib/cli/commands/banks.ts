import { type Command, Option } from "commander";
import { CairnError } from "@/lib/contract/errors";
import { allPages } from "@/lib/contract/pages";
import type { Bank, ShareRole } from "@/lib/contract/schemas/bank";
import { connect } from "../connect";
import { print, table } from "../output";

const described = (bank: Bank): string =>
  `${bank.name} (${bank.id}) is ${bank.public ? "public, with its archive and history" : "private"}.`;

export function registerBanks(program: Command): void {
  const banks = program.command("banks").alias("bank").description("list, create, share and delete banks");

  banks
    .command("list", { isDefault: true })
    .description("list the banks that are yours or shared with you")
    .action(async (_flags, command: Command) => {
      const client = await connect(command);
      const found = await allPages(
        (cursor) => client.listBanks({ counts: true, cursor }),
        (page) => page.banks,
      );
      print(command, { banks: found }, () =>
        table(
          ["name", "id", "access", "working", "contextual", "longterm", "archived"],
          found.map(({ name, id, role, counts, ...bank }) => [
            name,
            id,
            bank.public ? `${role}, public` : role,
            counts?.working,
            counts?.contextual,
            counts?.longterm,
            counts?.archived,
          ]),
        ),
      );
    });

  banks
    .command("create <name>")
    .description("create a bank")
    .option("--public", "let anyone with its id read it, archive and history included")
    .action(async (name: string, flags: { public?: boolean }, command: Command) => {
      print(command, await (await connect(command)).createBank({ name, public: flags.public }), described);
    });

  banks
    .command("rename <bank> <name>")
    .description("give a bank a new name; its id stays")
    .action(async (bank: string, name: string, _flags, command: Command) => {
      print(command, await (await connect(command)).updateBank({ bank, name }), described);
    });

  banks
    .command("share <bank> <email>")
    .description("share a bank with another account")
    .addOption(
      new Option("--role <role>", "what they may do").choices(["reader", "writer"]).default("reader"),
    )
    .action(async (bank: string, email: string, { role }: { role: ShareRole }, command: Command) => {
      print(
        command,
        await (await connect(command)).shareBank({ bank, email, role }),
        () => `${email} is a ${role} of ${bank}.`,
      );
    });

  banks
    .command("delete <bank>")
    .description("delete a bank and everything in it, for good")
    .option("--yes", "confirm it")
    .action(async (bank: string, flags: { yes?: boolean }, command: Command) => {
      const client = await connect(command);
      if (!flags.yes) {
        const { total } = await client.countMemories({ bank, scope: "all" });
        throw new CairnError(
          "invalid_input",
          `This would delete ${bank} and its ${total} memories for good. Add --yes to confirm.`,
        );
      }
      print(
        command,
        await client.deleteBank({ bank }),
        ({ deleted }) => `Deleted ${bank} and its ${deleted} memories.`,
      );
    });
}
