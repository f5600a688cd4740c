import type { Query, QueryCacheNotifyEvent, QueryClient } from "@tanstack/react-query";
import type { Changed, ChangeKind } from "@/lib/contract/updates";
import { isWriting } from "../send-write";
import { isAffected } from "./affected";

/** The least time between two loads of a query, for kinds that change all the time while agents work. */
const REST_MS: Partial<Record<ChangeKind, number>> = {
  traces: 2_000,
  jobs: 1_000,
  findings: 1_000,
  server: 1_000,
};
const LEAST_REST_MS = 200;
/** A query also rests this many times as long as it took, so that a slow one cannot keep the server busy. */
const REST_PER_LOAD = 2;

/** Reloads the queries that others' changes affect. It never cuts a load short, so steady writes cannot starve one. */
export class Reloader {
  readonly #restOf = new Map<Query, number>();
  readonly #loads = new WeakMap<Query, { started: number; ended: number }>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly client: QueryClient) {}

  /** Returns the way to stop. */
  start(): () => void {
    const stop = this.client.getQueryCache().subscribe((event) => this.#follow(event));
    return () => {
      stop();
      clearTimeout(this.#timer);
    };
  }

  apply(changes: Changed[]): void {
    for (const query of this.client.getQueryCache().getAll()) {
      const causes = changes.filter((change) => isAffected(query.queryKey, change));
      if (causes.length === 0 || holdsStill(query)) continue;
      const rests = causes.map(({ kind }) => REST_MS[kind] ?? LEAST_REST_MS);
      this.#restOf.set(query, Math.min(...rests, this.#restOf.get(query) ?? Number.POSITIVE_INFINITY));
    }
    this.#reloadDue();
  }

  #follow(event: QueryCacheNotifyEvent): void {
    if (event.type === "removed") this.#restOf.delete(event.query);
    if (event.type !== "updated") return;
    const { query, action } = event;
    const now = performance.now();
    if (action.type === "fetch") {
      this.#loads.set(query, { started: now, ended: now });
      if (!action.meta?.fetchMore) this.#restOf.delete(query);
    } else if ((action.type === "success" && !action.manual) || action.type === "error") {
      this.#loads.set(query, { started: this.#loads.get(query)?.started ?? now, ended: now });
    }
    if (this.#restOf.has(query)) this.#lookAgainIn(0);
  }

  #reloadDue(): void {
    // A reload now would take back what the person's own change already shows.
    if (isWriting()) {
      this.#lookAgainIn(LEAST_REST_MS);
      return;
    }
    let soonest = Number.POSITIVE_INFINITY;
    for (const [query, rest] of this.#restOf) {
      if (query.state.fetchStatus !== "idle") continue;
      const { started = 0, ended = 0 } = this.#loads.get(query) ?? {};
      const wait = ended + Math.max(rest, REST_PER_LOAD * (ended - started)) - performance.now();
      if (wait > 0) {
        soonest = Math.min(soonest, wait);
        continue;
      }
      this.#restOf.delete(query);
      void this.client.invalidateQueries({ predicate: (one) => one === query });
    }
    if (Number.isFinite(soonest)) this.#lookAgainIn(soonest);
  }

  #lookAgainIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#reloadDue(), ms);
  }
}

/** What never goes stale, such as a preview that a person is deciding on, is not changed under their eyes. */
function holdsStill(query: Query): boolean {
  return (
    query.state.status === "success" &&
    query.observers.some(({ options }) => options.staleTime === Number.POSITIVE_INFINITY)
  );
}
