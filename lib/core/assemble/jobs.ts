import { proposeSettlementsJob } from "@/lib/core/features/curation/conflicts/propose-settlements";
import { extractFactsJob } from "@/lib/core/features/extraction/extract-facts";
import { refreshPrimerJob } from "@/lib/core/features/extraction/refresh-primer";
import { countUseJob } from "@/lib/core/features/queue/hourly-use";
import { resumeSurveys, surveyBank } from "@/lib/core/features/queue/survey";
import { jobs as retentionJobs } from "@/lib/core/features/retention/jobs";
import type { AnyJob } from "@/lib/core/kernel/jobs/define";
import { upkeep } from "@/lib/core/kernel/jobs/upkeep";
import { findPairs, resumePairingJob } from "@/lib/core/recall/pairs/find-pairs";
import { embedAndPair, findPairsByMeaning } from "@/lib/core/recall/pairs/find-pairs-by-meaning";
import { findOutdatedIndexes, rebuildIndex } from "@/lib/core/recall/text-index/rebuild";
import { checkVectors, resumeEmbedding } from "@/lib/core/recall/vectors/upkeep";

export const JOBS: readonly AnyJob[] = [
  upkeep,
  ...retentionJobs,
  rebuildIndex,
  findOutdatedIndexes,
  embedAndPair,
  resumeEmbedding,
  checkVectors,
  findPairs,
  findPairsByMeaning,
  resumePairingJob,
  proposeSettlementsJob,
  surveyBank,
  resumeSurveys,
  countUseJob,
  extractFactsJob,
  refreshPrimerJob,
];
