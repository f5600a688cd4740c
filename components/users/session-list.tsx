"use client";

import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "@/components/data/call";
import { type Pages, useChange } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { useConfirm } from "@/components/ui/confirm";
import { plural } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { toast, toastError } from "@/components/ui/toast";
import type { Session } from "@/lib/contract/schemas/user";
import { describeFootprint } from "./describe-footprint";

interface SessionListProps {
  sessions: Pages<"listSessions">;
  chosen: string | undefined;
  onChoose: (session: string) => void;
  /** Absent for someone who may not delete sessions. */
  onDeleted?: (session: string) => void;
}

export function SessionList({ sessions, chosen, onChoose, onDeleted }: SessionListProps): ReactNode {
  const confirm = useConfirm();
  const remove = useChange("deleteSession", {
    onSuccess(_, { session }) {
      toast("Session deleted");
      onDeleted?.(session);
    },
  });

  async function askToDelete({ user, session }: Session): Promise<void> {
    const { footprint } = await call("getSession", { user, session });
    const description = `This deletes “${session}” with ${describeFootprint({ ...footprint, sessions: 0 })}. User memory stays. It cannot be undone.`;
    if (await confirm({ title: "Delete this session?", description, confirmLabel: "Delete session" }))
      remove.mutate({ user, session });
  }

  return (
    <Section title="Sessions">
      <Loaded query={sessions}>
        {(pages) => {
          const rows = pages.flatMap((page) => page.sessions);
          if (rows.length === 0) return <p className="text-muted">None yet.</p>;
          return (
            <ul
              aria-label="Sessions"
              className="flex @4xl:max-h-[70vh] max-h-44 flex-col gap-0.5 overflow-y-auto"
            >
              {rows.map((row) => (
                <li
                  key={row.session}
                  className={cn(
                    "flex items-center rounded-md pr-1",
                    row.session === chosen ? "bg-strong" : "hover:bg-subtle",
                  )}
                >
                  <button
                    type="button"
                    aria-current={row.session === chosen}
                    onClick={() => onChoose(row.session)}
                    className="min-w-0 flex-1 rounded-md px-2.5 py-1.5 text-left -outline-offset-2"
                  >
                    <span className="block truncate font-medium">{row.session}</span>
                    <span className="block truncate text-muted text-xs">
                      {plural(row.facts, "fact")} · <RelativeTime time={row.last_active_at} />
                    </span>
                  </button>
                  {onDeleted && (
                    <IconButton
                      icon={Trash2}
                      label={`Delete session ${row.session}`}
                      onClick={() => askToDelete(row).catch(toastError)}
                    />
                  )}
                </li>
              ))}
            </ul>
          );
        }}
      </Loaded>
      <LoadMore query={sessions} />
    </Section>
  );
}
