import { parentPort, workerData } from "node:worker_threads";
import { type EncoderFiles, loadEncoder } from "./encoder";

export interface WorkerData {
  files: EncoderFiles;
  threads: number;
}

/** With a query the texts are scored against it. Without one they are embedded. */
export interface Task {
  texts: string[];
  query?: string;
}

export type WorkerRequest = ({ id: number } & Task) | { cancel: number } | "close";
export type WorkerReply =
  { id: number; results: (Float32Array | number)[] } | { id: number; problem: string };

const { files, threads }: WorkerData = workerData;
const encoder = await loadEncoder(files, threads);
const wanted = new Set<number>();

/** Each text yields to the event loop, so a query never waits for more than one text of a batch. */
async function perform(id: number, { texts, query }: Task): Promise<WorkerReply> {
  const results: (Float32Array | number)[] = [];
  wanted.add(id);
  try {
    for (const text of texts) {
      if (!wanted.has(id)) return { id, problem: "The request was cancelled." };
      results.push(await (query === undefined ? encoder.embed(text) : encoder.score(query, text)));
    }
    return { id, results };
  } catch (error) {
    return { id, problem: error instanceof Error ? error.message : "The model failed." };
  } finally {
    wanted.delete(id);
  }
}

parentPort?.on("message", async (request: WorkerRequest) => {
  // Ending the thread from outside while native code runs would abort the process.
  if (request === "close") process.exit(0);
  if ("cancel" in request) wanted.delete(request.cancel);
  else parentPort?.postMessage(await perform(request.id, request));
});
parentPort?.postMessage("ready");
