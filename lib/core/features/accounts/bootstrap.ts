import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { asMachine } from "./as-machine";
import { insertKey, NO_LIMITS } from "./keys/create-key";
import { dropSetupLinks, issueLink } from "./links";
import { hashPassword } from "./passwords";
import { hasAccounts, insertAccount } from "./rows";

/** On an empty database, creates the admin that the settings name, or else a link for the first visitor. */
export async function bootstrapAccounts(cairn: Cairn): Promise<{ setupPath: string | null }> {
  if (await hasAccounts(cairn.database.db)) return { setupPath: null };
  const { init } = cairn.settings.accounts;
  const password_hash = init?.password ? await hashPassword(init.password) : null;

  return asMachine(cairn, "account.bootstrap", async (ctx) => {
    // Another process may have got here first.
    if (await hasAccounts(ctx.db)) return { setupPath: null };
    if (!init) return { setupPath: (await issueLink(ctx, "setup", null)).path };

    await dropSetupLinks(ctx.db);
    const admin = await insertAccount(ctx, { email: init.email, role: "admin", password_hash });
    if (init.key) {
      await insertKey(
        ctx,
        { ...NO_LIMITS, permissions: ["full"], account_id: admin.id, name: "Initial key" },
        init.key,
      );
    }
    return { setupPath: null };
  });
}
