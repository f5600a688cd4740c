"use client";

import { Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { playgroundHref } from "@/components/navigation/playground-params";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Table, Td, Th } from "@/components/ui/table";
import type { Check, CheckResult } from "@/lib/contract/schemas/check";

interface CheckTableProps {
  rows: { check: Check; result?: CheckResult }[];
  onEdit: (check: Check) => void;
  onDelete: (check: Check) => void;
}

export function CheckTable({ rows, onEdit, onDelete }: CheckTableProps): ReactNode {
  const bank = useBank();
  return (
    <Table label="Recall checks" className="table-fixed">
      <thead>
        <tr>
          <Th>Query</Th>
          <Th className="w-2/5">Should find</Th>
          {bank.canWrite && (
            <Th className="w-20">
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
              <Td>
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
              <Td>
                <div className="flex flex-wrap gap-1">
                  {result?.expected.map(({ key, id, rank }) => {
                    if (rank !== null) return <Badge key={key} tone="success">{`#${rank} ${key}`}</Badge>;
                    if (id === null)
                      return <Badge key={key} tone="warning">{`No such memory: ${key}`}</Badge>;
                    return (
                      <Link
                        key={key}
                        href={playgroundHref({ ...asked, why: id, why_bank: bank.id })}
                        prefetch={false}
                        title="Why not?"
                        className="flex max-w-full"
                      >
                        <Badge tone="danger" className="underline">{`Missed ${key}`}</Badge>
                      </Link>
                    );
                  }) ?? check.expected.map((key) => <Badge key={key}>{key}</Badge>)}
                </div>
              </Td>
              {bank.canWrite && (
                <Td className="whitespace-nowrap px-2 text-right">
                  <IconButton icon={Pencil} label="Edit check" onClick={() => onEdit(check)} />
                  <IconButton icon={Trash2} label="Delete check" onClick={() => onDelete(check)} />
                </Td>
              )}
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}
