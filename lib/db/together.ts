import pg from "pg";

const AFTER_A_FAILURE = "25P02";

function isKnockOn(error: unknown): boolean {
  const { code, cause } = error as { code?: string; cause?: { code?: string } };
  return (code ?? cause?.code) === AFTER_A_FAILURE;
}

/**
 * Runs steps of one transaction that do not depend on each other. On Postgres their statements share round trips, and
 * on the embedded engine they take turns. It ends only when every step has, so that none outlives a rollback.
 */
export async function together<T>(client: object, steps: (() => Promise<T>)[]): Promise<T[]> {
  const results: T[] = [];
  if (!(client instanceof pg.Client && client.pipeline)) {
    for (const step of steps) results.push(await step());
    return results;
  }
  const failures: unknown[] = [];
  for (const outcome of await Promise.allSettled(steps.map((step) => step()))) {
    if (outcome.status === "fulfilled") results.push(outcome.value);
    else failures.push(outcome.reason);
  }
  if (failures.length > 0) throw failures.find((error) => !isKnockOn(error)) ?? failures[0];
  return results;
}

/** Has all that is sent in this turn of the event loop go in one packet. */
export function gatherWrites({ connection: { stream } }: pg.PoolClient): void {
  stream.cork();
  process.nextTick(() => stream.uncork());
}
