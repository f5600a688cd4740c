import type { ReactNode } from "react";
import { Diff } from "@/components/diff/diff";
import type { JsonObject } from "@/lib/contract/json";
import type { Proposal } from "@/lib/contract/schemas/review";

/** Bookkeeping that says nothing about the change, and defaults that change nothing. */
const UNSHOWN = new Set(["value", "run_id", "kind"]);

function isDefault(value: unknown): boolean {
  return value === null || value === false || ["{}", "[]"].includes(JSON.stringify(value));
}

export function removes({ action, changes }: Proposal): boolean {
  return action === "delete" || (changes.is_archived === true && !("value" in changes));
}

export function ProposalDiff({ proposal }: { proposal: Proposal }): ReactNode {
  const { changes, replaces, status } = proposal;
  const [current] = replaces;
  if (removes(proposal)) return current && <Diff before={current.value} after={undefined} />;
  if (status === "accepted" && proposal.action !== "note")
    return "value" in changes && <Diff before={undefined} after={changes.value} />;

  const differing = Object.keys(changes).filter((field) => {
    const before = current?.fields[field];
    const isSame =
      before === undefined
        ? isDefault(changes[field])
        : JSON.stringify(before) === JSON.stringify(changes[field]);
    return !UNSHOWN.has(field) && !isSame;
  });
  const pick = (fields: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(fields).filter(([field]) => differing.includes(field)));
  return (
    <>
      {replaces.slice(1).map((other) => (
        <Diff key={other.id} before={other.value} after={undefined} />
      ))}
      {"value" in changes && <Diff before={current?.value} after={changes.value} />}
      {differing.length > 0 && <Diff before={current && pick(current.fields)} after={pick(changes)} />}
    </>
  );
}
