import { type SQL, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/health";
import type { CredentialFinding } from "@/lib/contract/schemas/health";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { Pacer } from "@/lib/core/kernel/pacer";
import { implement } from "@/lib/core/kernel/request/implement";
import { Redactor } from "@/lib/core/memory/gate/redactor";
import { dismissedIn, findingId } from "../dismissals";
import { storedText } from "./stored-text";

/** A finding for each version, proposal or message that holds credentials, dismissed or not. */
export async function* credentialsIn(
  ctx: BankContext,
  among: SQL,
  signal?: AbortSignal,
): AsyncGenerator<CredentialFinding> {
  const pacer = new Pacer(ctx);
  for await (const { source, id, name, is_history, contents } of storedText(ctx, among)) {
    signal?.throwIfAborted();
    if (pacer.isDue) await pacer.pause();
    const redactor = new Redactor();
    redactor.redact(contents);
    if (redactor.secrets.size === 0) continue;
    // Dismissing one harmless match must not hide a real one that is written later.
    const finding_id = findingId(id, ...[...redactor.secrets.keys()].slice(0, 1_000).sort());
    const { rules, excerpt } = redactor;
    const safeName = redactor.redact(name);
    const is_in_key = source === "memory" && safeName !== name;
    yield { finding_id, source, id, name: safeName, rules, excerpt, is_history_only: is_history, is_in_key };
  }
}

/** It reads the text itself, so a newer rule set also finds what was written before it. */
export const findCredentials = implement(contract.findCredentials, async (ctx, { id, limit }) => {
  const dismissed = await dismissedIn(ctx);
  const findings = new Map<string, CredentialFinding>();
  for await (const finding of credentialsIn(ctx, id ? sql`id = ${id}` : sql`true`)) {
    if (dismissed.has(finding.finding_id)) continue;
    const known = findings.get(finding.id);
    if (known) known.rules = [...new Set([...known.rules, ...finding.rules])];
    else if (findings.size === limit) return { findings: [...findings.values()], has_more: true };
    else findings.set(finding.id, finding);
  }
  return { findings: [...findings.values()], has_more: false };
});
