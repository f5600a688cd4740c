"use client";

import { Ban, Ellipsis, Filter, History, Undo2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { SnapshotDiff } from "@/components/diff/snapshot-diff";
import { AuthorName } from "@/components/memory/author";
import { MemoryLine } from "@/components/memory/text-line";
import { type Titled, titleOf } from "@/components/memory/title";
import { memoryHref } from "@/components/navigation/navigation";
import type { RollbackRequest } from "@/components/rollback/use-rollback";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ActivityEvent } from "@/lib/contract/schemas/activity";
import { type ActivityFilters, actorParam } from "./filters";
import { lookOf } from "./kinds";
import { viaSurface } from "./surfaces";

interface EventRowProps {
  event: ActivityEvent;
  showBank: boolean;
  onFilter: (filters: Partial<ActivityFilters>) => void;
  onRollBack?: (request: RollbackRequest) => void;
}

const BATCH_NAMES: Record<string, string> = {
  "memory.import": "import",
  "bank.rollback": "rollback",
  "key.rollback": "rollback",
};

/** The memory as the event left it. */
function subjectOf({ key, before, after }: ActivityEvent): Titled | null {
  const contents = after?.contents ?? before?.contents;
  return key === null ? null : { key, value: contents?.value, summary: contents?.summary };
}

function EventMenu({ event, onFilter, onRollBack }: EventRowProps): ReactNode {
  const { actor, bank_id: bank, run_id, request_id } = event;
  const batch = BATCH_NAMES[event.operation] ?? "request";
  const mayRevoke = useAccount().role === "admin" || event.is_by_own_key;
  const keyId = actor.type === "key" && mayRevoke ? actor.id : null;
  const subject = subjectOf(event);
  const justBefore = new Date(Date.parse(event.at) - 1).toISOString();
  return (
    <Menu
      trigger={
        <IconButton icon={Ellipsis} label={`Actions for ${subject ? titleOf(subject) : "this change"}`} />
      }
    >
      <MenuItem icon={Filter} onSelect={() => onFilter({ actor: actorParam(actor) })}>
        Show only this actor
      </MenuItem>
      <MenuItem icon={Filter} onSelect={() => onFilter({ request: request_id })}>
        Show only this {batch}
      </MenuItem>
      <MenuItem icon={History} href={`/banks/${bank}/past?at=${justBefore}`}>
        See the bank just before
      </MenuItem>
      {onRollBack && event.can_write && (
        <>
          <MenuSeparator />
          <MenuItem
            icon={Undo2}
            onSelect={() => onRollBack({ bank, selector: { request_id }, subject: `this ${batch}` })}
          >
            Roll back this {batch}
          </MenuItem>
          {run_id && (
            <MenuItem
              icon={Undo2}
              onSelect={() => onRollBack({ bank, selector: { run_id }, subject: `the run ${run_id}` })}
            >
              Roll back this run
            </MenuItem>
          )}
          {keyId && (
            <MenuItem icon={Ban} danger onSelect={() => onRollBack({ revoke: keyId, subject: actor.name })}>
              Revoke this key and undo its writes
            </MenuItem>
          )}
        </>
      )}
    </Menu>
  );
}

export function EventRow(props: EventRowProps): ReactNode {
  const { event, showBank, onFilter } = props;
  const { bank_id, memory_id, key, run_id, before, after } = event;
  const { label, tone } = lookOf(event.kind);
  const batch = BATCH_NAMES[event.operation];
  const subject = subjectOf(event);
  const isWhollyInTitle = !before && typeof subject?.value === "string" && /^.{0,140}$/.test(subject.value);
  return (
    <li className="flex gap-2 px-3 py-2.5">
      <div className="min-w-0 flex-1 space-y-2">
        <div className="flex min-h-7 flex-wrap items-center gap-x-2 gap-y-1">
          <Badge tone={tone}>{label}</Badge>
          {memory_id && subject && (
            <Link
              href={memoryHref(bank_id, memory_id)}
              prefetch={false}
              className="wrap-anywhere line-clamp-2 min-w-0 flex-1 basis-64 hover:underline"
            >
              {isWhollyInTitle ? <MemoryLine memory={subject} /> : titleOf(subject)}
            </Link>
          )}
          {event.description && <span className="wrap-anywhere min-w-0">{event.description}</span>}
          {memory_id && key === null && <span className="text-muted">A memory that is gone for good</span>}
          {batch && <Badge tone="accent">By {batch}</Badge>}
          <div className="flex min-w-0 flex-wrap items-center gap-x-2 text-muted text-xs @2xl:ml-auto">
            {showBank && (
              <Link href={`/banks/${bank_id}/activity`} prefetch={false} className="link max-w-48 truncate">
                {event.bank_name}
              </Link>
            )}
            <AuthorName author={event.actor} />
            <span>{viaSurface(event.surface)}</span>
            {run_id && (
              <button
                type="button"
                className="link max-w-40 truncate"
                onClick={() => onFilter({ run: run_id })}
              >
                run {run_id}
              </button>
            )}
            <RelativeTime time={event.at} />
          </div>
        </div>
        {after && subject && !isWhollyInTitle && <SnapshotDiff before={before} after={after} />}
      </div>
      <div className="w-7 shrink-0 @max-2xl:empty:hidden">{memory_id && <EventMenu {...props} />}</div>
    </li>
  );
}
