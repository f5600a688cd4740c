import { extractFactsJob } from "@/lib/core/features/extraction/extract-facts";
import { refreshPrimerJob } from "@/lib/core/features/extraction/refresh-primer";
import type { AnyJob } from "@/lib/core/kernel/jobs/define";
import { embedBank } from "./embed-bank";
import { checkVectors, resumeEmbedding } from "./upkeep";

export const jobs: AnyJob[] = [embedBank, resumeEmbedding, checkVectors, extractFactsJob, refreshPrimerJob];
