"use client";

import { Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { MemoryLine } from "@/components/memory/text-line";
import type { Titled } from "@/components/memory/title";
import { playgroundHref } from "@/components/navigation/playground-params";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { ActionsTd, StackingTable, Td, Th } from "@/components/ui/table";
import { isInBlock } from "@/lib/contract/memory-block";
import type { Check, CheckResult } from "@/lib/contract/schemas/check";
import { missingTitleOf } from "./missing-title";

interface CheckTableProps {
  rows: { check: Check; result?: CheckResult }[];
  /** The memories that the checks expect. */
  memories: Titled[];
  onEdit: (check: Check) => void;
  onDelete: (check: Check) => void;
}

export function CheckTable({ rows, memories, onEdit, onDelete }: CheckTableProps): ReactNode {
  const bank = useBank();
  const byKey = new Map(memories.map((memory) => [memory.key, memory]));
  return (
    <StackingTable label="Recall checks" className="table-fixed">
      <thead>
        <tr>
          <Th>Query</Th>
          <Th className="w-3/5">Should find</Th>
          {bank.canWrite && (
            <Th className="w-22">
              <span className="sr-only">Actions</span>
            </Th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ check, result }) => {
          const asked = { bank: [bank.id], q: check.query, tag: check.tags };
          return (
            <tr key={check.id}>
              <Td className="@max-2xl:pr-16!">
                <Link
                  href={playgroundHref(asked)}
                  prefetch={false}
                  className="wrap-anywhere line-clamp-2 hover:underline"
                >
                  {check.query}
                </Link>
                {check.tags.length > 0 && (
                  <p className="truncate text-muted text-xs">{check.tags.join(", ")}</p>
                )}
              </Td>
              <Td className="@max-2xl:w-full">
                <ul className="space-y-1">
                  {check.expected.map((key) => {
                    const memory = byKey.get(key);
                    const outcome = result?.expected.find((each) => each.key === key);
                    const line = (
                      <>
                        <Verdict outcome={outcome} isGone={!memory} />
                        <span className="min-w-0 truncate">
                          {memory ? <MemoryLine memory={memory} /> : missingTitleOf(key)}
                        </span>
                      </>
                    );
                    return (
                      <li key={key} className="flex items-center gap-2">
                        {outcome?.id && isMissed(outcome) ? (
                          <Link
                            href={playgroundHref({ ...asked, why: outcome.id, why_bank: bank.id })}
                            prefetch={false}
                            title="See why"
                            className="flex min-w-0 items-center gap-2 underline decoration-line-strong underline-offset-2"
                          >
                            {line}
                          </Link>
                        ) : (
                          line
                        )}
                      </li>
                    );
                  })}
                </ul>
              </Td>
              {bank.canWrite && (
                <ActionsTd>
                  <div className="flex justify-end">
                    <IconButton icon={Pencil} label="Edit check" onClick={() => onEdit(check)} />
                    <IconButton icon={Trash2} label="Delete check" onClick={() => onDelete(check)} />
                  </div>
                </ActionsTd>
              )}
            </tr>
          );
        })}
      </tbody>
    </StackingTable>
  );
}

type Outcome = CheckResult["expected"][number];

/** A memory that ranks but does not reach the block is not seen by the model either. */
function isMissed(expected: Outcome): boolean {
  return !isInBlock(expected);
}

function Verdict({ outcome, isGone }: { outcome?: Outcome; isGone: boolean }): ReactNode {
  if (isGone) return <Badge tone="warning">No such memory</Badge>;
  if (!outcome) return null;
  if (outcome.rank !== null && isMissed(outcome))
    return <Badge tone="danger">{`#${outcome.rank}, not in the block`}</Badge>;
  return isMissed(outcome) ? (
    <Badge tone="danger">Missed</Badge>
  ) : (
    <Badge tone="success">{`#${outcome.rank}`}</Badge>
  );
}
