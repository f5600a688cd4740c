import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { ModelAbsent, ModelError, withDeadline } from "@/lib/core/kernel/models/model-error";
import { rerankerOf } from "@/lib/core/kernel/models/reranker";
import { catchUp, noticeDimensions } from "./embed-bank";
import { activeEmbedder, openVectorTable } from "./vector-table";

/** Long enough that a usual start reports a changed model's work in `pending_jobs` at once. */
const START_WAIT_MS = 1000;

/** Loads the model, learns the size and scale of its vectors, and queues whatever lacks one. */
async function syncEmbeddings(cairn: Cairn, signal: AbortSignal): Promise<void> {
  const embedder = activeEmbedder(cairn);
  if (!embedder) return;
  await catchUp(cairn);
  const { dimensions } = await embedder.scale(signal);
  if (dimensions) await noticeDimensions(cairn, dimensions);
}

/** Neither a download nor a service that is down delays the start: the work goes on in the background. */
export async function startModels(cairn: Cairn): Promise<void> {
  await openVectorTable(cairn);
  const closing = new AbortController();
  const report = (err: unknown): void => {
    if (closing.signal.aborted || err instanceof ModelAbsent) return;
    const problem = err instanceof ModelError ? err.message : undefined;
    cairn.log.warn({ err, problem }, "semantic recall is not ready");
  };
  const syncing = syncEmbeddings(cairn, closing.signal).catch(report);
  // The model keeps and logs its own failure.
  rerankerOf(cairn)
    ?.prepare()
    .catch(() => {});
  cairn.onClose(async () => {
    closing.abort();
    await syncing;
  });
  await withDeadline(START_WAIT_MS, () => syncing).catch(() => {});
}
