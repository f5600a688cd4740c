"use client";

import type { ReactNode } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { BankName } from "@/components/banks/bank-picker";
import { plural } from "@/components/ui/format";
import type { ApiKey } from "@/lib/contract/schemas/api-key";

const MAX_NAMED = 2;

/** Which banks or user a key reaches, and its other limits. */
export function KeyReach({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const { banks, user, tool_policy, protect_history } = apiKey;
  // An admin may not read the names of other people's banks.
  const isNamed = apiKey.account_id === useAccount().id && banks !== null && banks.length <= MAX_NAMED;
  const limits = Object.entries(tool_policy).flatMap(([operation, rule]) =>
    rule === "allow" ? [] : [`${operation} ${rule === "deny" ? "denied" : "held for review"}`],
  );
  const notes = [...(protect_history ? ["History protected"] : []), ...limits];

  return (
    <div className="max-w-72">
      {user !== null && <p className="truncate">User {user}</p>}
      {banks === null && user === null && <p>All banks</p>}
      {banks !== null &&
        (isNamed ? (
          banks.map((id) => (
            <p key={id} className="truncate">
              <BankName bank={id} />
            </p>
          ))
        ) : (
          <p>{plural(banks.length, "bank")}</p>
        ))}
      {notes.length > 0 && <p className="text-muted text-xs first-letter:uppercase">{notes.join(", ")}</p>}
    </div>
  );
}
