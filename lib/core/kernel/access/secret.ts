import { createHash, randomBytes } from "node:crypto";

const VISIBLE_CHARACTERS = 12;

export function newSecret(): string {
  return `cairn_${randomBytes(24).toString("hex")}`;
}

/** A key is long and random, so a fast hash is enough. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export function storedSecret(secret: string): { hash: string; start: string } {
  return { hash: hashSecret(secret), start: `${secret.slice(0, VISIBLE_CHARACTERS)}...` };
}
