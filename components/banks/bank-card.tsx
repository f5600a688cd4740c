import Link from "next/link";
import type { ReactNode } from "react";
import { TierDot } from "@/components/memory/badges";
import { TIER_FILLS, TIER_LABELS, TIERS } from "@/components/memory/labels";
import { formatCount, plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Bank, BankCounts } from "@/lib/contract/schemas/bank";
import { AccessBadges } from "./access-badges";
import { BANK_ICONS } from "./bank-icon";

const NO_MEMORIES: BankCounts = { working: 0, contextual: 0, longterm: 0, archived: 0 };

type CountedBank = Bank & { counts?: BankCounts };

export function BankCards({ banks }: { banks: CountedBank[] }): ReactNode {
  return (
    <ul aria-label="Banks" className="grid grid-cols-[repeat(auto-fill,minmax(min(19rem,100%),1fr))] gap-3">
      {banks.map((bank) => (
        <BankCard key={bank.id} bank={bank} />
      ))}
    </ul>
  );
}

function BankCard({ bank }: { bank: CountedBank }): ReactNode {
  const { counts = NO_MEMORIES } = bank;
  const Icon = BANK_ICONS[bank.kind];
  return (
    <li className="relative flex min-w-0 flex-col gap-3 rounded-lg border p-4 outline-accent hover:border-line-strong hover:bg-canvas/60 has-focus-visible:outline-2">
      <div className="flex-1 space-y-1">
        <div className="flex items-center gap-2">
          <Icon aria-hidden className="size-4 shrink-0 text-muted" />
          <Link
            href={`/banks/${bank.id}`}
            prefetch={false}
            className="mr-auto truncate font-semibold outline-none after:absolute after:inset-0"
          >
            {bank.name}
          </Link>
          <AccessBadges bank={bank} />
        </div>
        {bank.description && <p className="wrap-anywhere line-clamp-2 text-muted">{bank.description}</p>}
      </div>
      <div className="flex items-baseline justify-between gap-2 text-muted text-xs">
        <p>
          <span className="font-medium text-ink text-sm">
            {plural(counts.working + counts.contextual + counts.longterm, "memory", "memories")}
          </span>
          {counts.archived > 0 && ` · ${formatCount(counts.archived)} archived`}
        </p>
        <RelativeTime time={bank.changed_at} />
      </div>
      <div aria-hidden className="-mt-1 flex h-1.5 gap-0.5 overflow-hidden rounded-full empty:bg-strong">
        {TIERS.filter((tier) => counts[tier] > 0).map((tier) => (
          <div key={tier} style={{ flexGrow: counts[tier], minWidth: 4 }} className={TIER_FILLS[tier]} />
        ))}
      </div>
      <dl className="grid grid-cols-3 gap-2 text-xs">
        {TIERS.map((tier) => (
          <div key={tier}>
            <dt className="flex items-center gap-1.5 whitespace-nowrap text-muted">
              <TierDot tier={tier} />
              {TIER_LABELS[tier]}
            </dt>
            <dd className="pl-3.5 font-medium tabular-nums">{formatCount(counts[tier])}</dd>
          </div>
        ))}
      </dl>
    </li>
  );
}
