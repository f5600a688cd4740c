// The program that `model-process.ts` starts. Its one argument is an `Order`.
import { keepConverted } from "./converted";
import { convertCheckpoint, type Encoder, type EncoderFiles, loadEncoder } from "./encoder";

export type Order = { files: EncoderFiles } & ({ convertTo: string } | { threads: number });

export interface Task {
  texts: string[];
  /** With a query the texts are scored against it. Without one they are embedded. */
  query?: string;
  /** A caller is waiting, so this goes before other work, and reads one window of each text. */
  isUrgent: boolean;
}

export type WorkerRequest = ({ id: number } & Task) | { cancel: number };
export type WorkerReply =
  { id: number; results: (Float32Array | number)[] } | { id: number; problem: string };
export type Greeting = { problem: string | null };

const wanted = new Set<number>();
const lines = { urgent: [] as (() => void)[], other: [] as (() => void)[] };
let isTurnScheduled = false;

/** Messages are read between turns, so a query never waits for more than one window of a backlog. */
function scheduleTurn(): void {
  if (isTurnScheduled) return;
  isTurnScheduled = true;
  setImmediate(() => {
    isTurnScheduled = false;
    (lines.urgent.shift() ?? lines.other.shift())?.();
    if (lines.urgent.length + lines.other.length > 0) scheduleTurn();
  });
}

function describe(error: unknown): string {
  return error instanceof Error ? (error.message.split("\n")[0] ?? "") : "The model failed.";
}

async function perform(encoder: Encoder, id: number, { texts, query, isUrgent }: Task): Promise<WorkerReply> {
  async function takeTurn(): Promise<void> {
    await new Promise<void>((resolve) => {
      lines[isUrgent ? "urgent" : "other"].push(resolve);
      scheduleTurn();
    });
    if (!wanted.has(id)) throw new Error("The request was cancelled.");
  }

  const embed = isUrgent ? encoder.embedEnds : encoder.embedWhole;
  const results: (Float32Array | number)[] = [];
  wanted.add(id);
  try {
    for (const text of texts) {
      results.push(
        await (query === undefined ? embed(text, takeTurn) : encoder.score(query, text, takeTurn)),
      );
    }
    return { id, results };
  } catch (error) {
    return { id, problem: describe(error) };
  } finally {
    wanted.delete(id);
  }
}

async function follow(order: Order): Promise<void> {
  if ("convertTo" in order) return keepConverted(order.convertTo, () => convertCheckpoint(order.files));
  const encoder = await loadEncoder(order.files, order.threads);
  // An idle process would keep the parsed tokenizer file for good.
  globalThis.gc?.();
  process.on("message", async (request: WorkerRequest) => {
    if ("cancel" in request) wanted.delete(request.cancel);
    else process.send?.(await perform(encoder, request.id, request));
  });
}

// Ctrl-C reaches this process too, while the server still has requests to finish. It ends when the server does.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("disconnect", () => process.exit(0));

const problem = await follow(JSON.parse(process.argv[2] ?? "")).then(() => null, describe);
process.send?.({ problem } satisfies Greeting);
