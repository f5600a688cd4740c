"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { cn } from "@/components/ui/cn";
import { formatCount, plural } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { Loading } from "@/components/ui/states";
import { useIsInBrowser } from "@/components/ui/use-is-in-browser";
import type { OutputOf } from "@/lib/contract";
import { DAYS_OF_USE } from "@/lib/contract/queue-limits";

type Hour = OutputOf<"summarizeUse">["hours"][number];
type Counts = Omit<Hour, "hour">;

const SERIES = [
  { field: "writes", label: "Writes", fill: "bg-longterm", href: "/activity" },
  { field: "recalls", label: "Recalls", fill: "bg-contextual", href: "/traces" },
  { field: "empty_recalls", label: "Found nothing", fill: "bg-working", href: "/traces?show=empty" },
] as const;

function total(rows: Counts[]): Counts {
  const sum = (field: keyof Counts): number => rows.reduce((count, row) => count + row[field], 0);
  return { writes: sum("writes"), recalls: sum("recalls"), empty_recalls: sum("empty_recalls") };
}

/** By the browser's days, which the server does not know. */
function byDay(hours: Hour[]): (Counts & { day: string })[] {
  const dayOf = (date: Date): string => date.toLocaleDateString("en", { month: "short", day: "numeric" });
  const dated = hours.map((row) => ({ ...row, day: dayOf(new Date(row.hour)) }));
  return Array.from({ length: DAYS_OF_USE }, (_, index) => {
    const date = new Date();
    date.setDate(date.getDate() - (DAYS_OF_USE - 1 - index));
    const day = dayOf(date);
    return { day, ...total(dated.filter((row) => row.day === day)) };
  });
}

function Chart({ hours }: { hours: Hour[] }): ReactNode {
  const days = byDay(hours);
  const totals = total(days);
  const peak = Math.max(1, ...days.flatMap(({ writes, recalls }) => [writes, recalls]));
  const bar = (count: number, fill: string): ReactNode =>
    count > 0 && (
      <span
        style={{ height: `${(100 * count) / peak}%` }}
        className={cn("min-h-0.5 first:rounded-t-xs", fill)}
      />
    );

  return (
    <figure aria-label="Writes and recalls by day" className="flex flex-col gap-1">
      <div className="mb-2 flex justify-between gap-2">
        {SERIES.map(({ field, label, fill, href }) => (
          <Link key={field} href={href} prefetch={false} className="group rounded-sm">
            <span className="flex items-center gap-1.5 whitespace-nowrap text-muted text-xs group-hover:text-ink">
              <span aria-hidden className={cn("size-2 rounded-full", fill)} />
              {label}
            </span>
            <span className="pl-3.5 font-semibold text-base tabular-nums">{formatCount(totals[field])}</span>
          </Link>
        ))}
      </div>
      <div className="flex h-14 border-b">
        {days.map(({ day, writes, recalls, empty_recalls }) => {
          const text = `${day}: ${plural(writes, "write")}, ${plural(recalls, "recall")}, ${formatCount(empty_recalls)} found nothing`;
          return (
            <div
              key={day}
              role="img"
              aria-label={text}
              title={text}
              className="grid flex-1 grid-cols-2 gap-px px-0.75 hover:bg-subtle"
            >
              <span className="flex flex-col justify-end">{bar(writes, SERIES[0].fill)}</span>
              <span className="flex flex-col justify-end">
                {bar(empty_recalls, SERIES[2].fill)}
                {bar(recalls - empty_recalls, SERIES[1].fill)}
              </span>
            </div>
          );
        })}
      </div>
      <div aria-hidden className="flex justify-between text-muted text-xs">
        <span>{days[0]?.day}</span>
        <span>Today</span>
      </div>
    </figure>
  );
}

export function DailyChart(): ReactNode {
  const query = useOperation("summarizeUse", {});
  const isInBrowser = useIsInBrowser();
  const loading = <Loading rows={3} className="h-32" />;
  return (
    <Section title="The last two weeks">
      <Loaded query={query} loading={loading}>
        {({ hours }) => (isInBrowser ? <Chart hours={hours} /> : loading)}
      </Loaded>
    </Section>
  );
}
