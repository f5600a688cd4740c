import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { instanceSecrets } from "@/lib/db/schema/accounts";

const NAME = "session";

/** Encrypts sign-in cookies. The first process to ask makes it, and the others read the same one. */
export async function sessionSecret(cairn: Cairn): Promise<string> {
  const known = cairn.settings.accounts.sessionSecret ?? cairn.resources.get("session-secret");
  if (typeof known === "string") return known;

  const { db } = cairn.database;
  await db
    .insert(instanceSecrets)
    .values({ name: NAME, value: randomBytes(32).toString("hex") })
    .onConflictDoNothing();
  const [stored] = await db.select().from(instanceSecrets).where(eq(instanceSecrets.name, NAME));
  if (!stored) throw new Error("The session secret could not be stored.");
  cairn.resources.set("session-secret", stored.value);
  return stored.value;
}
