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

export function describeModelFailure(error: unknown): string {
  return error instanceof ModelError ? error.message : "The model failed unexpectedly.";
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
