import * as contract from "@/lib/contract/health";
import type { CredentialFinding } from "@/lib/contract/schemas/health";
import { Pacer } from "@/lib/core/kernel/pacer";
import { implement } from "@/lib/core/kernel/request/implement";
import { Redactor } from "@/lib/core/memory/gate/redactor";
import { dismissedIn, findingId } from "../dismissals";
import { storedText } from "./stored-text";

/** Nothing is stored about a finding, so a newer rule set also finds what was written before it. */
export const findCredentials = implement(contract.findCredentials, async (ctx, { limit }) => {
  const dismissed = await dismissedIn(ctx);
  const findings = new Map<string, CredentialFinding>();
  const pacer = new Pacer(ctx);

  for await (const { source, id, name, is_history, contents } of storedText(ctx)) {
    if (pacer.isDue) await pacer.pause();
    const redactor = new Redactor();
    redactor.redact(contents);
    if (redactor.secrets.size === 0) continue;
    // Dismissing one harmless match must not hide a real one that is written later.
    const finding_id = findingId(id, ...[...redactor.secrets.keys()].slice(0, 1_000).sort());
    if (dismissed.has(finding_id)) continue;

    const known = findings.get(id);
    if (known) {
      known.rules = [...new Set([...known.rules, ...redactor.rules])];
      continue;
    }
    if (findings.size === limit) return { findings: [...findings.values()], has_more: true };
    const { rules, excerpt } = redactor;
    const safeName = redactor.redact(name);
    const is_in_key = source === "memory" && safeName !== name;
    findings.set(id, {
      finding_id,
      source,
      id,
      name: safeName,
      rules,
      excerpt,
      is_history_only: is_history,
      is_in_key,
    });
  }
  return { findings: [...findings.values()], has_more: false };
});
