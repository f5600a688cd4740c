import { CairnError } from "@/lib/contract/errors";
import type { Bank } from "@/lib/contract/schemas/bank";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";

export function toBank({ owner_id: _owner, ...bank }: OpenedBank): Bank {
  return { ...bank, created_at: bank.created_at.toISOString(), changed_at: bank.changed_at.toISOString() };
}

export function nameTaken(name: string): CairnError {
  return new CairnError(
    "conflict",
    `You already have a bank named ${JSON.stringify(name)}. Choose another name.`,
  );
}
