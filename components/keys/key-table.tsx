"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { RelativeTime } from "@/components/ui/relative-time";
import { ActionsTd, ActionsTh, StackedLabel, StackingTable, Td, Th } from "@/components/ui/table";
import { isUnprotected } from "@/lib/contract/key-defaults";
import type { ApiKey } from "@/lib/contract/schemas/api-key";
import { KeyMenu } from "./key-menu";
import { keyHref } from "./key-params";
import { KeyReach } from "./key-reach";
import { endOf, KeyPermissions, KeyStanding } from "./key-standing";
import { ProtectKeyButton } from "./protect-key-button";

export function KeyTable({ keys, showOwner = false }: { keys: ApiKey[]; showOwner?: boolean }): ReactNode {
  return (
    <StackingTable label="Keys">
      <thead>
        <tr>
          <Th>Key</Th>
          {showOwner && <Th>Owner</Th>}
          <Th>Permissions</Th>
          <Th>Reach</Th>
          <Th>Last used</Th>
          <Th>Expires</Th>
          <ActionsTh />
        </tr>
      </thead>
      <tbody>
        {keys.map((key) => (
          <KeyRow key={key.id} apiKey={key} showOwner={showOwner} />
        ))}
      </tbody>
    </StackingTable>
  );
}

function KeyRow({ apiKey, showOwner }: { apiKey: ApiKey; showOwner: boolean }): ReactNode {
  const { id, name, start, created_at, last_used_at, expires_at } = apiKey;
  // What another account's key did lies in banks that an admin may not read.
  const isOwn = apiKey.account_id === useAccount().id;
  return (
    <tr className={endOf(apiKey) ? "text-muted" : undefined}>
      <Td>
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="wrap-anywhere font-medium">
            {isOwn ? (
              <Link href={keyHref(id)} prefetch={false} className="link">
                {name}
              </Link>
            ) : (
              name
            )}
          </span>
          <KeyStanding apiKey={apiKey} />
        </div>
        <p className="whitespace-nowrap text-muted text-xs">
          <span className="font-mono">{start}</span> · made <RelativeTime time={created_at} />
        </p>
      </Td>
      {showOwner && <Td className="max-w-56 truncate">{apiKey.account_email}</Td>}
      <Td className="max-w-72 @max-2xl:w-full">
        <KeyPermissions apiKey={apiKey} />
      </Td>
      <Td className="min-w-36 @max-2xl:w-full">
        <KeyReach apiKey={apiKey} />
        {isUnprotected(apiKey) && isOwn && (
          <div className="mt-1">
            <ProtectKeyButton apiKey={apiKey} />
          </div>
        )}
      </Td>
      <Td>
        <StackedLabel>Last used</StackedLabel>
        <RelativeTime time={last_used_at} />
      </Td>
      <Td>
        <StackedLabel>Expires</StackedLabel>
        <RelativeTime time={expires_at} />
      </Td>
      <ActionsTd>
        <KeyMenu apiKey={apiKey} />
      </ActionsTd>
    </tr>
  );
}
