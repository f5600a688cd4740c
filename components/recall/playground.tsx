"use client";

import { FlaskConical, ListChecks } from "lucide-react";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { canWriteTo } from "@/components/banks/bank-context";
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
import { useSearchedBanks } from "./use-searched-banks";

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
  // What was typed holds until the address changes by other means, such as Back or a link.
  const [entered, setEntered] = useState<{ text: string; q: string } | null>(null);
  const typed = entered?.q === params.q ? entered.text : params.q || (replayed?.query ?? "");
  const [isSavingCheck, setSavingCheck] = useState(false);
  const query = useDebounced(typed);
  const searched = useSearchedBanks(params.bank);
  const writable = searched.filter(canWriteTo);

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

  const bankOfBest = preview.data?.results.find((result) =>
    writable.some(({ id }) => id === result.bank_id),
  )?.bank_id;
  const checkBank = bankOfBest ?? writable[0]?.id;
  const inAddress = (text: string): string => (text.length <= LONGEST_QUERY_IN_URL ? text : "");

  function changeQuery(text: string): void {
    setEntered({ text, q: inAddress(text) });
    void setParams({ q: inAddress(text) });
  }

  return (
    <>
      <PageHeader
        title="Playground"
        description="See what an agent would be given, and why. Nothing here is recorded or counts as a use."
        actions={
          checkBank && (
            <Button
              icon={ListChecks}
              disabled={typed.trim() === "" || preview.isPending}
              onClick={() => setSavingCheck(true)}
            >
              Save as a check
            </Button>
          )
        }
      />
      {replayed && (
        <Notice
          action={
            <Button size="sm" onClick={() => setParams({ trace: null, q: inAddress(typed) })}>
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
            {(result) => (
              <PlaygroundResults request={request} preview={result} banks={searched.map(({ id }) => id)} />
            )}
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
      {isSavingCheck && checkBank && (
        <CheckDialog
          bank={checkBank}
          banks={writable}
          draft={{ query: typed, tags: params.tag }}
          onClose={() => setSavingCheck(false)}
        />
      )}
    </>
  );
}
