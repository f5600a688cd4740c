import { setImmediate as nextTurn } from "node:timers/promises";
import type pg from "pg";
import { type Queryable, Reach, SessionTransaction, type Statement } from "./session-transaction";

const TICK_MS = 15;
/** How long readers keep the session at a time: when a transaction lends it, and when it is their turn in the pool. */
const STAY_MS = { lent: 80, own: 10 };

interface Visit {
  mayStart(): boolean;
  since: number;
  run(client: pg.PoolClient): Promise<void>;
  fail(error: unknown): void;
}

/**
 * The embedded engine's one session. A transaction lends it between its statements, under a savepoint, to reads of
 * banks that it has not locked. Those see nothing uncommitted, since a transaction changes only banks that it locked.
 */
export class SharedSession {
  readonly #pool: pg.Pool;
  /** Outermost first. Each has lent the session to the next. */
  readonly #open: SessionTransaction[] = [];
  #waiting: Visit[] = [];
  #isInPoolQueue = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(pool: pg.Pool) {
    this.#pool = pool;
  }

  isLocked(bank: string): boolean {
    return this.#open.some(({ locked }) => locked.has(bank));
  }

  /** Runs each statement by itself. */
  reader(): Queryable & { reach: Reach } {
    const reach = new Reach(() => this.#open);
    const query = (...statement: Statement): Promise<pg.QueryResult> =>
      this.#visit(
        () => reach.isClear(),
        (client) =>
          this.#open.length === 0
            ? client.query(...statement)
            : this.#transact(client, reach, (transaction) => transaction.query(...statement)),
      );
    return { reach, query };
  }

  /** A transaction that may run inside another. Beside reading, it may only record that it read. */
  async read<T>(work: (transaction: SessionTransaction) => Promise<T>): Promise<T> {
    const reach = new Reach(() => this.#open);
    // Only by starting does it find out which banks it is about.
    for (let isFirstTry = true; ; isFirstTry = false) {
      const outcome = await this.#visit(
        () => isFirstTry || reach.isClear(),
        async (client) => {
          try {
            return { result: await this.#transact(client, reach, work, { lends: true }) };
          } catch (error) {
            if (reach.isClear()) throw error;
          }
        },
      );
      if (outcome) return outcome.result;
    }
  }

  /** A transaction that waits for the session. Unless it only reads, it lends it once it has locked a bank. */
  async own<T>(work: (transaction: SessionTransaction) => Promise<T>, { readOnly = false } = {}): Promise<T> {
    const client = await this.#pool.connect();
    try {
      return await this.#transact(client, new Reach(() => []), work, { lends: readOnly });
    } finally {
      client.release();
    }
  }

  async #transact<T>(
    client: pg.PoolClient,
    reach: Reach,
    work: (transaction: SessionTransaction) => Promise<T>,
    { lends = false } = {},
  ): Promise<T> {
    const transaction = new SessionTransaction(client, this.#open.at(-1), reach, lends);
    this.#open.push(transaction);
    try {
      return await transaction.run(work).finally(() => this.#open.pop());
    } catch (error) {
      const { recordedByReaders: undone } = transaction;
      // Traces and counts of use, which the rollback took with it. Losing them must not hide the first failure.
      if (undone.length > 0) await this.#repeat(client, undone).catch(() => {});
      throw error;
    }
  }

  #repeat(client: pg.PoolClient, statements: Statement[]): Promise<void> {
    async function work(transaction: SessionTransaction): Promise<void> {
      for (const statement of statements) await transaction.query(...statement);
    }
    return this.#transact(client, new Reach(() => []), work, { lends: true });
  }

  #visit<T>(mayStart: () => boolean, work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    return new Promise((resolve, fail) => {
      const run = (client: pg.PoolClient): Promise<void> => work(client).then(resolve, fail);
      this.#waiting.push({ mayStart, since: performance.now(), run, fail });
      void this.#queueInPool();
      this.#timer ??= setInterval(() => this.#askToBorrow(), TICK_MS).unref();
    });
  }

  #askToBorrow(): void {
    if (this.#waiting.length === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    } else if (this.#waiting.some((visit) => visit.mayStart())) {
      this.#open.at(-1)?.lend((client) => this.#serve(client, STAY_MS.lent));
    }
  }

  /** All waiting readers share one place in the pool's queue, in case nobody lends them the session sooner. */
  async #queueInPool(): Promise<void> {
    if (this.#isInPoolQueue) return;
    this.#isInPoolQueue = true;
    while (this.#waiting.length > 0) {
      const askedAt = performance.now();
      try {
        const client = await this.#pool.connect();
        await this.#serve(client, STAY_MS.own);
        client.release();
      } catch (error) {
        for (const visit of this.#waiting) if (visit.since <= askedAt) visit.fail(error);
        this.#waiting = this.#waiting.filter(({ since }) => since > askedAt);
      }
    }
    this.#isInPoolQueue = false;
  }

  async #serve(client: pg.PoolClient, stayMs: number): Promise<void> {
    const until = performance.now() + stayMs;
    const takeNext = (): Visit | undefined => {
      const place = this.#waiting.findIndex((visit) => visit.mayStart());
      return place < 0 ? undefined : this.#waiting.splice(place, 1)[0];
    };
    // A read sends its next statement as soon as it has the last one's rows, so one turn is long enough to wait for it.
    do {
      const visit = takeNext() ?? (await nextTurn().then(takeNext));
      if (!visit) return;
      await visit.run(client);
    } while (performance.now() < until);
  }
}
