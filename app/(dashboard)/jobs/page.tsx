import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { JobsPage } from "@/components/jobs/jobs-page";

export const metadata = { title: "Jobs" };

export default function Route(): ReactNode {
  return (
    <Prefetch reads={[["listJobs", { limit: 50 }]]}>
      <JobsPage />
    </Prefetch>
  );
}
