"use client";

import { FlaskConical, ListChecks } from "lucide-react";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { CheckDialog } from "@/components/checks/check-dialog";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { LONGEST_QUERY_IN_URL, playgroundParams } from "@/components/navigation/playground-params";
import { Button } from "@/components/ui/button";
import { formatDateTime } from "@/components/ui/format";
import { Page, PageHeader } from "@/components/ui/page";
import { EmptyState, Notice } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import type { InputOf } from "@/lib/contract";
import type { Trace } from "@/lib/contract/schemas/trace";
import { PlaygroundForm } from "./playground-form";
import { PlaygroundResults } from "./playground-results";

export function Playground(): ReactNode {
  const [{ trace: id }] = useQueryStates(playgroundParams);
  const trace = useOperation("getTrace", id ? { id } : null);
  return (
    <Page>
      {id ? (
        <Loaded query={trace}>{(replayed) => <Workbench key={id} replayed={replayed} />}</Loaded>
      ) : (
        <Workbench />
      )}
    </Page>
  );
}

function Workbench({ replayed }: { replayed?: Trace }): ReactNode {
  const [params, setParams] = useQueryStates(playgroundParams);
  const [typed, setTyped] = useState(params.q || (replayed?.query ?? ""));
  const [isSavingCheck, setSavingCheck] = useState(false);
  const query = useDebounced(typed);
  const [onlyBank] = params.bank.length === 1 ? params.bank : [];

  const request: InputOf<"recall"> = {
    ...(replayed
      ? { now: replayed.at, ...replayed.request }
      : { time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone }),
    query,
    banks: params.bank.length > 0 ? params.bank : undefined,
    tags: params.tag,
    primers: params.primer,
    budget: params.budget,
    max_tokens: params.cap,
  };
  const hasRequest = query.trim() !== "" || params.primer.length > 0;
  const preview = useOperation("previewRecall", hasRequest ? request : null, { keepPrevious: true });

  function changeQuery(text: string): void {
    setTyped(text);
    void setParams({ q: text.length <= LONGEST_QUERY_IN_URL ? text : null });
  }

  return (
    <>
      <PageHeader
        title="Playground"
        description="See what an agent would be given, and why. Nothing here is recorded or counts as a use."
        actions={
          onlyBank && (
            <Button icon={ListChecks} disabled={typed.trim() === ""} onClick={() => setSavingCheck(true)}>
              Save as a check
            </Button>
          )
        }
      />
      {replayed && (
        <Notice
          action={
            <Button size="sm" onClick={() => setParams({ trace: null })}>
              End replay
            </Button>
          }
        >
          Replaying{" "}
          <Link href={`/traces?trace=${replayed.id}`} className="link">
            a recall by {replayed.actor.name}
          </Link>{" "}
          from {formatDateTime(replayed.at)}, with all its settings, on the memories as they are now.
        </Notice>
      )}
      <div className="grid items-start gap-6 @3xl:grid-cols-[18rem_minmax(0,1fr)]">
        <div className="min-w-0 @3xl:sticky @3xl:top-6">
          <PlaygroundForm query={typed} onQuery={changeQuery} />
        </div>
        {hasRequest ? (
          <Loaded query={preview}>
            {(result) => <PlaygroundResults request={request} preview={result} />}
          </Loaded>
        ) : (
          <EmptyState
            icon={FlaskConical}
            className="rounded-lg border border-dashed"
            title="Ask what an agent would ask"
            description="The ranking appears as you type, with each signal's share, the exact block, and what was cut."
          />
        )}
      </div>
      {isSavingCheck && onlyBank && (
        <CheckDialog
          bank={onlyBank}
          draft={{ query: typed, tags: params.tag }}
          onClose={() => setSavingCheck(false)}
        />
      )}
    </>
  );
}
