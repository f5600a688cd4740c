"use client";

import { Library, MessageSquare, MessagesSquare, UserRound } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { type ReactNode, useEffect } from "react";
import { AccessBadges } from "@/components/banks/access-badges";
import { canWriteTo } from "@/components/banks/bank-context";
import { hasCode } from "@/components/data/call";
import { useOperation, usePages } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { useOpenMemory } from "@/components/navigation/panel-params";
import { MemoryPanel } from "@/components/panel/memory-panel";
import { ButtonLink } from "@/components/ui/button";
import { plural } from "@/components/ui/format";
import { Page, PageHeader } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import type { User } from "@/lib/contract/schemas/user";
import { ContextPreview } from "./context-preview";
import { FactColumn } from "./fact-column";
import { KeepButton } from "./keep-button";
import { SessionList } from "./session-list";
import { SessionTrace } from "./session-trace";
import { UserActions } from "./user-actions";

const params = {
  session: parseAsString,
  /** Which side the open memory is on. */
  scope: parseAsStringLiteral(["user", "context"]).withDefault("user"),
};

export function UserPage({ user }: { user: string }): ReactNode {
  const details = useOperation("getUser", { user });
  return (
    <Page className="max-w-7xl">
      <Loaded query={details}>{(loaded) => <UserView {...loaded} />}</Loaded>
    </Page>
  );
}

function UserView({
  user: name,
  bank_id,
  is_shared,
  facts,
  sessions: sessionCount,
  last_active_at,
}: User): ReactNode {
  // Two accounts can each have a user of one name.
  const user = is_shared ? bank_id : name;
  const bank = useOperation("getBank", is_shared ? { bank: bank_id } : null).data;
  const canWrite = !is_shared || (bank !== undefined && canWriteTo(bank));
  const [{ session: named, scope }, setParams] = useQueryStates(params);
  const [openId, openMemory] = useOpenMemory();
  const sessions = usePages("listSessions", { user, limit: 50 });
  const lookup = useOperation("getSession", named === null ? null : { user, session: named });
  const listed = sessions.data?.flatMap((page) => page.sessions) ?? [];
  const isGone = hasCode(lookup.error, "not_found");
  const chosen =
    named === null || isGone
      ? listed.find(({ session }) => session !== named)
      : (listed.find(({ session }) => session === named) ?? lookup.data);
  const session = chosen?.session;

  // The newest session is pinned in the URL, or the view would jump whenever another became active.
  useEffect(() => {
    if (session !== undefined && session !== named) void setParams({ session });
  }, [session, named, setParams]);

  function open(side: "user" | "context", id: string): void {
    void setParams({ scope: side });
    openMemory(id);
  }
  function closeContextMemory(): void {
    if (openId && scope === "context") openMemory(null);
  }
  const openBank = scope === "user" ? bank_id : chosen?.bank_id;

  return (
    <>
      <PageHeader
        title={name}
        description={
          <>
            {plural(facts, "fact")} · {plural(sessionCount, "session")} · last active{" "}
            <RelativeTime time={last_active_at} />
          </>
        }
        actions={
          <>
            {bank && <AccessBadges bank={bank} />}
            <ButtonLink href={`/banks/${bank_id}`} icon={Library}>
              Open bank
            </ButtonLink>
            {!is_shared && <UserActions user={user} />}
          </>
        }
      />
      <div className="grid @4xl:grid-cols-[13rem_minmax(0,1fr)] items-start gap-6">
        <SessionList
          sessions={sessions}
          chosen={session}
          onChoose={(next) => {
            closeContextMemory();
            void setParams({ session: next }, { history: "push" });
          }}
          onDeleted={is_shared ? undefined : (deleted) => deleted === session && closeContextMemory()}
        />
        <div className="grid min-w-0 @xl:grid-cols-2 grid-cols-1 gap-x-4 gap-y-6">
          <FactColumn
            title="User memory"
            description="Lasts across sessions"
            icon={UserRound}
            tone="violet"
            bank={bank_id}
            canAdd={canWrite}
            empty="Nothing lasting is known about this user yet."
            openId={openId}
            onOpen={(id) => open("user", id)}
          />
          <FactColumn
            key={session}
            title="Context memory"
            description={session === undefined ? "Ends with its session" : `Ends with ${session}`}
            icon={MessageSquare}
            tone="info"
            bank={chosen?.bank_id}
            canAdd={canWrite}
            empty={session === undefined ? "This user has no session." : "This session holds no facts."}
            openId={openId}
            onOpen={(id) => open("context", id)}
            action={({ id }) =>
              !is_shared &&
              session !== undefined &&
              chosen && (
                <KeepButton {...{ user, session, id }} userBank={bank_id} sessionBank={chosen.bank_id} />
              )
            }
          />
          <ContextPreview user={user} session={session} />
          <div className="flex min-w-0 flex-col gap-3">
            <SessionTrace user={user} session={session} />
            {chosen && Boolean(lookup.data?.footprint.threads) && (
              <ButtonLink
                href={`/banks/${chosen.bank_id}/threads`}
                icon={MessagesSquare}
                className="self-start"
              >
                Read this session's threads
              </ButtonLink>
            )}
          </div>
        </div>
      </div>
      {openId && openBank && <MemoryPanel bank={openBank} id={openId} onClose={() => openMemory(null)} />}
    </>
  );
}
