import { eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { CredentialPolicy } from "@/lib/contract/schemas/health";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { credentialPolicies } from "@/lib/db/schema/health";
import { askForSurvey } from "./ask-for-survey";
import { Redactor } from "./redactor";

/** The fields of a memory, an imported record, a thread or a message that hold free text. */
const TEXT_FIELDS = [
  "value",
  "summary",
  "description",
  "tags",
  "metadata",
  "history",
  "title",
  "content",
  "provenance",
];
/** A redacted name would name something else, so these are refused instead. */
const NAME_FIELDS = ["key", "parent_key", "document_id", "run_id", "source_task_id", "id", "role"];
const SCREENED_FIELDS = [...TEXT_FIELDS, ...NAME_FIELDS];

// Keyed by the bank as one request opened it, so an import asks once and the next request asks afresh.
const policies = new WeakMap<OpenedBank, CredentialPolicy>();

/** A session follows its user's bank. */
export async function credentialPolicyOf({ db, bank }: BankContext): Promise<CredentialPolicy> {
  const known = policies.get(bank);
  if (known) return known;
  const [row] = await db
    .select()
    .from(credentialPolicies)
    .where(eq(credentialPolicies.bank_id, bank.parent_id ?? bank.id));
  const policy = row?.policy ?? "flag";
  policies.set(bank, policy);
  return policy;
}

/** The fields that hold credentials, as they read without them. */
export function redactedFields<T extends object>(redactor: Redactor, record: T): Partial<T> {
  const fields = record as Record<string, unknown>;
  const held = Object.fromEntries(
    SCREENED_FIELDS.filter((name) => fields[name] != null).map((name) => [name, fields[name]]),
  );
  const redacted = redactor.redact(held);
  if (redacted === held) return {};
  return Object.fromEntries(
    Object.entries(redacted).filter(([name, value]) => value !== held[name]),
  ) as Partial<T>;
}

/** Holds incoming text to the bank's policy, and gives what may be stored. Clean text costs no query. */
export async function screenCredentials<T extends object>(
  ctx: BankContext,
  sent: T,
  warn = ctx.warn,
): Promise<T> {
  const redactor = new Redactor();
  const redacted = redactedFields(redactor, sent);
  const fields = Object.keys(redacted);
  if (fields.length === 0) return sent;

  const { rules } = redactor;
  const found = `A credential (${rules.join(", ")}) in ${fields.join(", ")}`;
  const policy = await credentialPolicyOf(ctx);
  if (policy === "flag") {
    warn?.(`${found} was stored as sent. Scrub it on the bank's Health page.`);
    await askForSurvey(ctx);
    return sent;
  }
  // A job works from what the bank already holds, and has nobody to send it again.
  const refuses = policy === "refuse" && ctx.actor.type !== "job";
  if (refuses || fields.some((field) => NAME_FIELDS.includes(field))) {
    throw new CairnError(
      "invalid_input",
      `${found} was refused by this bank's policy. Remove it and send the rest again.`,
      { fields, credential_rules: rules },
    );
  }
  warn?.(`${found} was redacted by this bank's policy.`);
  return { ...sent, ...redacted };
}
