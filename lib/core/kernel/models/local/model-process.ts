// A model runs in a process of its own, because the runtime cannot be loaded by two threads of one process,
// and so that a crash in native code takes no request with it.
import { type ChildProcess, fork } from "node:child_process";
import { packagePath } from "@/lib/package";
import { ModelError } from "../model-error";
import type { EncoderFiles } from "./encoder";
import type { Greeting, Order, Task, WorkerReply, WorkerRequest } from "./worker";

export interface ModelProcess {
  run(task: Task, signal: AbortSignal): Promise<(Float32Array | number)[]>;
  /** Resolves to a sentence that says how it ended. */
  exited: Promise<string>;
}

interface Started {
  child: ChildProcess;
  exited: Promise<string>;
}

/** Resolves once the order is carried out. `closing` ends the process. */
async function start(order: Order, closing: AbortSignal): Promise<Started> {
  closing.throwIfAborted();
  const child = fork(packagePath("dist", "model-worker.js"), [JSON.stringify(order)], {
    execArgv: ["--expose-gc", "--max-semi-space-size=1"],
    // With a fixed threshold, glibc gives back the large blocks that loading has used.
    env: { MALLOC_MMAP_THRESHOLD_: "1048576", ...process.env, ORT_DISABLE_TELEMETRY: "1" },
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    signal: closing,
    killSignal: "SIGKILL",
  });
  // Whoever is waiting learns of a failure from the exit.
  child.on("error", () => {});
  const exited = new Promise<string>((resolve) =>
    child.once("close", (code, signal) =>
      resolve(`The model's process ended (${signal ?? `code ${code}`}).`),
    ),
  );
  const greeted = new Promise<Greeting>((resolve) => child.once("message", resolve));
  const problem = await Promise.race([greeted.then((greeting) => greeting.problem), exited]);
  if (problem === null) return { child, exited };
  child.kill("SIGKILL");
  await exited;
  throw new ModelError(`The model could not be loaded: ${problem}`);
}

/** Converting takes several times the memory that the model does, and a process that ends gives all of it back. */
export async function convertInProcess(
  files: EncoderFiles,
  convertTo: string,
  closing: AbortSignal,
): Promise<void> {
  const { child, exited } = await start({ files, convertTo }, closing);
  child.kill("SIGKILL");
  await exited;
}

/** Resolves once the model is loaded. */
export async function startModelProcess(
  files: EncoderFiles,
  threads: number,
  closing: AbortSignal,
): Promise<ModelProcess> {
  const { child, exited } = await start({ files, threads }, closing);
  const waiting = new Map<number, (reply: WorkerReply) => void>();
  const send = (request: WorkerRequest): boolean => child.send(request);
  let lastId = 0;

  child.on("message", (reply: WorkerReply) => waiting.get(reply.id)?.(reply));
  void exited.then((problem) => {
    for (const [id, settle] of waiting) settle({ id, problem });
  });

  async function run(task: Task, signal: AbortSignal): Promise<(Float32Array | number)[]> {
    signal.throwIfAborted();
    if (!child.connected) throw new ModelError(await exited);
    const id = ++lastId;
    const cancel = (): boolean => send({ cancel: id });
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

  return { run, exited };
}
