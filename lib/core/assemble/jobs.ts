import { jobs as retentionJobs } from "@/lib/core/features/retention/jobs";
import type { AnyJob } from "@/lib/core/kernel/jobs/define";
import { upkeep } from "@/lib/core/kernel/jobs/upkeep";
import { jobs as semanticJobs } from "@/lib/core/recall/vectors/jobs";

export function allJobs(): AnyJob[] {
  return [upkeep, ...retentionJobs, ...semanticJobs];
}
