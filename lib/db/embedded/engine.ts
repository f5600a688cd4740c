import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import type { WorkerRequest } from "@/lib/db/embedded/worker";
import { packagePath } from "@/lib/package";

export interface Engine {
  connect(): Promise<MessagePort>;
  stop(): Promise<void>;
}

interface Thread {
  worker: Worker;
  ready: Promise<void>;
  exited: Promise<void>;
}

/** The thread that runs PGlite. If it dies, the next connection starts another, which recovers from the log. */
export async function startEngine(folder: string): Promise<Engine> {
  let running: Thread | undefined;
  let connection: MessagePort | undefined;

  function spawn(): Thread {
    // The parent's own flags (--input-type, loaders) mean nothing here, and some are refused.
    const worker = new Worker(packagePath("dist", "database-worker.js"), {
      workerData: { folder },
      execArgv: [],
      // Its garbage is only messages in passing.
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    let failure: unknown = new Error("it stopped while starting");
    worker.on("error", (error) => {
      failure = error;
    });
    const exited = new Promise<void>((resolve) =>
      worker.once("exit", () => {
        running = undefined;
        // A connection handed to a thread that was already ending would wait for ever.
        connection?.close();
        resolve();
      }),
    );
    const ready = new Promise<void>((resolve, reject) => {
      worker.once("message", resolve);
      exited.then(() => reject(failure));
    });
    return { worker, ready, exited };
  }

  running = spawn();
  await running.ready;
  return {
    async connect() {
      running ??= spawn();
      const { worker, ready } = running;
      await ready;
      const { port1, port2 } = new MessageChannel();
      connection = port1;
      worker.postMessage({ connect: port2 } satisfies WorkerRequest, [port2]);
      return port1;
    },
    async stop() {
      running?.worker.postMessage("close" satisfies WorkerRequest);
      await running?.exited;
    },
  };
}
