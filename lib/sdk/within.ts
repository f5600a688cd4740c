import { CairnError } from "@/lib/contract/errors";

/** Gives up on time even if the work ignores its signal, as work in this process does. */
export function within<T>(
  what: string,
  timeoutMs: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new CairnError("timeout", `${what} took longer than ${timeoutMs} ms.`));
      limit.abort();
    }, timeoutMs);
    work(limit.signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
