import { definePeriodicJob } from "@/lib/core/kernel/jobs/define";
import { lastSeen } from "./current";
import { catchUp, resumePending } from "./embed-bank";
import { dropUnusedIndexes } from "./vector-index";
import { activeEmbedder } from "./vector-table";

export const resumeEmbedding = definePeriodicJob({
  name: "semantic.resume",
  label: "Resume embedding",
  everySeconds: 60,
  async run(cairn, { signal }): Promise<void> {
    const embedder = activeEmbedder(cairn);
    if (!embedder) return;
    // While the model is down, more jobs would only fail. Its health has the reason.
    if (
      embedder.health.state === "failed" &&
      !(await embedder.embedTexts(["hello"], signal).catch(() => false))
    )
      return;
    await resumePending(cairn);
  },
});

/** Finds what processes with other settings have left, as during a rolling change of model. */
export const checkVectors = definePeriodicJob({
  name: "semantic.check",
  label: "Check vectors",
  everySeconds: 3600,
  async run(cairn): Promise<void> {
    const embedder = activeEmbedder(cairn);
    const { dimensions } = lastSeen(cairn);
    if (!embedder || dimensions === undefined) return;
    await catchUp(cairn);
    await dropUnusedIndexes(cairn, { model: embedder.id, dimensions });
  },
});
