"use client";

import { ListTodo, RotateCw } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useChange, usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { Button } from "@/components/ui/button";
import { formatCount, plural } from "@/components/ui/format";
import { Page, PageHeader, Stat } from "@/components/ui/page";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { toast } from "@/components/ui/toast";
import type { JobState } from "@/lib/contract/schemas/job";
import { JOB_STATES, JobTable } from "./job-table";

const STATES = Object.keys(JOB_STATES) as JobState[];
const FILTERS = [
  { value: "all" as const, label: "All" },
  ...STATES.map((value) => ({ value, label: JOB_STATES[value].label })),
];
const filterParam = parseAsStringLiteral(FILTERS.map(({ value }) => value)).withDefault("all");

export function JobsPage(): ReactNode {
  const [filter, setFilter] = useQueryState("state", filterParam);
  const jobs = usePages(
    "listJobs",
    { state: filter === "all" ? undefined : filter, limit: 50 },
    { keepPrevious: true },
  );
  const retry = useChange("retryJobs", {
    onSuccess: ({ retried }) => toast(`Retrying ${plural(retried, "job")}`),
  });
  const discard = useChange("discardJobs", { onSuccess: () => toast("Job discarded") });
  const counts = jobs.data?.[0]?.counts;
  const rows = jobs.data?.flatMap((page) => page.jobs) ?? [];
  const failed = rows.filter(({ state }) => state === "failed").map(({ id }) => id);

  return (
    <Page>
      <PageHeader
        title="Jobs"
        description="Background work for your banks: embedding, extraction, summaries and retention."
        actions={
          failed.length > 1 && (
            <Button icon={RotateCw} onClick={() => retry.mutate({ ids: failed })}>
              Retry {failed.length} failed
            </Button>
          )
        }
      />
      <div className="grid @xl:grid-cols-4 grid-cols-2 gap-3">
        {STATES.map((state) => (
          <Stat
            key={state}
            label={JOB_STATES[state].label}
            value={counts ? formatCount(counts[state]) : "–"}
          />
        ))}
      </div>
      <Segmented label="State" options={FILTERS} value={filter} onChange={setFilter} />
      <Loaded query={jobs}>
        {() =>
          rows.length > 0 ? (
            <JobTable
              jobs={rows}
              onRetry={(id) => retry.mutate({ ids: [id] })}
              onDiscard={(id) => discard.mutate({ ids: [id] })}
            />
          ) : (
            <EmptyState
              icon={ListTodo}
              title={filter === "all" ? "All work is done" : `No job is ${filter}`}
              description="A job leaves this list when it succeeds. One that keeps failing stays for 14 days."
            />
          )
        }
      </Loaded>
      <LoadMore query={jobs} />
    </Page>
  );
}
