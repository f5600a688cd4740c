import { eq, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { isUuid } from "@/lib/contract/schemas/common";
import { accounts } from "@/lib/db/schema/accounts";
import { apiKeys } from "@/lib/db/schema/keys";
import type { Actor } from "../access/actor";
import type { Credential } from "../access/caller";
import { hashSecret } from "../access/secret";
import type { Cairn } from "../context/cairn";
import { announce } from "../notices/announce";
import { checkKeyRate } from "./key-rate";
import { passingDb } from "./passing";
import { runPrepared } from "./prepared";

// Writing the last use on every request would double the cost of a read.
const LAST_USE_PRECISION_MS = 30_000;

type KeyActor = Extract<Actor, { type: "key" }>;
type FoundKey = KeyActor["key"] &
  Pick<KeyActor, "account"> &
  Record<"revoked_at" | "last_used_at" | "disabled_at", Date | null>;

function refuse(message: string): CairnError {
  return new CairnError("unauthorized", message);
}

async function authenticateKey(cairn: Cairn, token: string): Promise<Actor> {
  const db = passingDb(cairn);
  const [found] = await runPrepared<FoundKey>(
    { cairn, db },
    sql`
    select key.id, key.name, key.permissions, key.banks, key.user, key.tool_policy, key.protect_history, key.expires_at,
      key.revoked_at, key.last_used_at, owner.disabled_at,
      json_build_object('id', owner.id, 'email', owner.email, 'name', owner.name, 'role', owner.role) as account
    from api_keys key join accounts owner on owner.id = key.account_id
    where key.hash = ${hashSecret(token)}`,
  );
  const now = cairn.clock();
  if (!found) throw refuse("That API key is not known. Check it, or create one in the dashboard under Keys.");
  const { account, revoked_at, last_used_at, disabled_at, ...key } = found;
  if (revoked_at) throw refuse("That API key was revoked. Create a new one in the dashboard under Keys.");
  if (key.expires_at && key.expires_at <= now) throw refuse("That API key has expired. Create a new one.");
  if (disabled_at) throw refuse("The account that owns that API key is disabled. Ask an admin.");

  await checkKeyRate(cairn, key.id);
  if (now.getTime() - (last_used_at?.getTime() ?? 0) > LAST_USE_PRECISION_MS) {
    await db.update(apiKeys).set({ last_used_at: now }).where(eq(apiKeys.id, key.id));
    announce(cairn, [{ kind: "keys", account: account.id }]);
  }
  return { type: "key", account, key };
}

async function authenticateAccount(
  cairn: Cairn,
  credential: Credential & { type: "account" },
): Promise<Actor> {
  const account = { id: accounts.id, email: accounts.email, name: accounts.name, role: accounts.role };
  const [found] = isUuid(credential.id)
    ? await passingDb(cairn)
        .select({ account, disabled_at: accounts.disabled_at, valid_from: accounts.sessions_valid_from })
        .from(accounts)
        .where(eq(accounts.id, credential.id))
    : [];
  if (!found || found.disabled_at) throw refuse("This account is disabled or gone. Ask an admin.");
  if (
    found.valid_from &&
    credential.signed_in_at !== undefined &&
    new Date(credential.signed_in_at) < found.valid_from
  ) {
    throw refuse("This sign-in has ended. Sign in again.");
  }
  return { type: "account", account: found.account };
}

/** Reads the database on every call, so a revoked key or disabled account stops at once on every process. */
export async function authenticate(cairn: Cairn, credential: Credential): Promise<Actor> {
  if (credential.type === "key") return authenticateKey(cairn, credential.token);
  if (credential.type === "account") return authenticateAccount(cairn, credential);
  return { type: "anonymous" };
}
