import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packagePath } from "@/lib/package";
import { ModelError } from "../model-error";
import type { Task, WorkerData, WorkerReply, WorkerRequest } from "./worker";

export interface ModelThread {
  run(task: Task, signal: AbortSignal): Promise<(Float32Array | number)[]>;
  exited: Promise<unknown>;
  stop(): Promise<unknown>;
}

/** Resolves once the model is loaded. */
export async function startModelThread(workerData: WorkerData): Promise<ModelThread> {
  // The runtime reports usage to its maker unless told not to, and reads the process's variables, not the thread's.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const worker = new Worker(packagePath("dist", "model-worker.js"), { workerData, execArgv: [] });
  const exited = new Promise((resolve) => worker.once("exit", resolve));
  const waiting = new Map<number, (reply: WorkerReply) => void>();
  const send = (request: WorkerRequest): void => worker.postMessage(request);
  let lastId = 0;

  // Whoever is waiting learns of a crash from the exit.
  worker.on("error", () => {});
  await once(worker, "message").catch((cause: Error) => {
    throw new ModelError(`The model could not be loaded: ${cause.message.split("\n")[0]}`, { cause });
  });
  worker.on("message", (reply: WorkerReply) => waiting.get(reply.id)?.(reply));
  worker.once("exit", () => {
    for (const [id, settle] of waiting) settle({ id, problem: "The model's thread stopped." });
  });

  async function run(task: Task, signal: AbortSignal): Promise<(Float32Array | number)[]> {
    signal.throwIfAborted();
    const id = ++lastId;
    const cancel = (): void => send({ cancel: id });
    signal.addEventListener("abort", cancel);
    const reply = await new Promise<WorkerReply>((resolve) => {
      waiting.set(id, resolve);
      send({ id, ...task });
    });
    waiting.delete(id);
    signal.removeEventListener("abort", cancel);
    if ("problem" in reply) throw new ModelError(reply.problem);
    return reply.results;
  }

  return {
    run,
    exited,
    stop() {
      send("close");
      return exited;
    },
  };
}
