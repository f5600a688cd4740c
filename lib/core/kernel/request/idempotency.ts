import { createCipheriv, createDecipheriv, createHash, hkdfSync, randomBytes } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { and, eq, lt } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { Json } from "@/lib/contract/json";
import { idempotentReplies } from "@/lib/db/schema/keys";
import { accountOf } from "../access/actor";
import type { Credential } from "../access/caller";
import type { Cairn } from "../context/cairn";
import type { Context } from "../context/context";
import { canonicalJson } from "../text/canonical-json";
import { FORGOTTEN_REPLY, hasExpiredSubject, subjectsOf } from "./reply-subjects";

const KEPT_MS = 24 * 3_600_000;
const IV_BYTES = 12;
const TAG_BYTES = 16;

// A reply can hold a new API key, which is shown once and must not be readable from the database.
// So it is sealed with a secret made from the caller's key and the idempotency key, and neither of those is stored.
function derive(credential: Credential, idempotencyKey: string, purpose: string): Buffer {
  const secret = credential.type === "key" ? credential.token : "account";
  return Buffer.from(hkdfSync("sha256", secret, idempotencyKey, purpose, 32));
}

function seal(key: Buffer, text: string): string {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv("aes-256-gcm", key, iv);
  const body = Buffer.concat([cipher.update(deflateRawSync(text, { level: 1 })), cipher.final()]);
  return Buffer.concat([iv, cipher.getAuthTag(), body]).toString("base64");
}

function unseal(key: Buffer, sealed: string): string {
  const bytes = Buffer.from(sealed, "base64");
  const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, IV_BYTES));
  decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
  return inflateRawSync(
    Buffer.concat([decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)), decipher.final()]),
  ).toString();
}

interface Repeatable {
  credential: Credential;
  idempotencyKey: string;
  input: unknown;
  /** The reply shows text without the ids or keys of its memories. */
  quotesAnything?: boolean;
}

interface Stored<T> {
  fingerprint: string;
  bankIds: string[];
  result: T;
}

function fingerprintOf(ctx: Context, input: unknown): string {
  const request = JSON.parse(JSON.stringify([ctx.operation, input])) as Json;
  return createHash("sha256")
    .update(JSON.stringify(canonicalJson(request)))
    .digest("base64");
}

function replyForgotten(): CairnError {
  return new CairnError(
    "conflict",
    "The request with that Idempotency-Key was already carried out. Its reply is no longer kept, since text in it has been deleted or hidden. Do not send it again.",
  );
}

/** Does the work once for each idempotency key, and gives a repeat the first result. */
export async function once<T>(ctx: Context, request: Repeatable, work: () => Promise<T>): Promise<T> {
  const { credential, idempotencyKey, input, quotesAnything } = request;
  const account_id = accountOf(ctx.actor).id;
  const slot = derive(credential, idempotencyKey, "slot").toString("base64");
  const key = derive(credential, idempotencyKey, "seal");
  const thisSlot = and(eq(idempotentReplies.account_id, account_id), eq(idempotentReplies.slot, slot));
  const fingerprint = fingerprintOf(ctx, input);

  // A repeat that arrives while the first is still running waits here for its commit.
  const [claim] = await ctx.db
    .insert(idempotentReplies)
    .values({ account_id, slot, created_at: ctx.now })
    .onConflictDoUpdate({ target: [idempotentReplies.account_id, idempotentReplies.slot], set: { slot } })
    .returning({ sealed: idempotentReplies.sealed, subjects: idempotentReplies.subjects });

  if (claim?.sealed === FORGOTTEN_REPLY) throw replyForgotten();
  if (claim?.sealed) {
    const first = JSON.parse(unseal(key, claim.sealed)) as Stored<T>;
    if (first.fingerprint !== fingerprint)
      throw new CairnError(
        "conflict",
        "That Idempotency-Key was used for a different request. Send a new one.",
      );
    if (await hasExpiredSubject(ctx, first.bankIds, claim.subjects)) throw replyForgotten();
    return first.result;
  }
  const result = await work();
  const bankIds = [...ctx.openedBanks];
  const stored: Stored<T> = { fingerprint, bankIds, result };
  await ctx.db
    .update(idempotentReplies)
    .set({
      sealed: seal(key, JSON.stringify(stored)),
      subjects: await subjectsOf(ctx, result, bankIds, quotesAnything),
    })
    .where(thisSlot);
  return result;
}

export async function pruneIdempotency(cairn: Cairn): Promise<void> {
  const cutoff = new Date(cairn.clock().getTime() - KEPT_MS);
  await cairn.database.db.delete(idempotentReplies).where(lt(idempotentReplies.created_at, cutoff));
}
