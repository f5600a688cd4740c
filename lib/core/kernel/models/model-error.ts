import { once } from "node:events";

/** A model's failure, in words that are safe for traces and the jobs page: never contents or a service's reply. */
export class ModelError extends Error {
  /** The HTTP status, if a service answered. */
  readonly status: number | undefined;

  constructor(message: string, options: { status?: number; cause?: unknown } = {}) {
    super(message, options);
    this.name = "ModelError";
    this.status = options.status;
  }
}

/** A local model is on its way, or cannot be had. Its health and the log say so, and no caller needs to. */
export class ModelAbsent extends ModelError {}

export function describeModelFailure(error: unknown): string {
  return error instanceof ModelError ? error.message : "The model failed unexpectedly.";
}

/** Stops waiting for `work`, which others may share, when `signal` aborts. */
export async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const settled = new AbortController();
  const aborted = signal.aborted ? Promise.resolve() : once(signal, "abort", { signal: settled.signal });
  return Promise.race([work, aborted.then(() => Promise.reject(signal.reason))]).finally(() =>
    settled.abort(),
  );
}

/** Stops waiting for `work` after `ms`, and tells it to stop. */
export async function withDeadline<T>(ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new ModelError(`The model did not answer within ${ms} ms.`));
      controller.abort();
    }, ms);
  });
  try {
    return await Promise.race([work(controller.signal), late]);
  } finally {
    clearTimeout(timer);
  }
}
