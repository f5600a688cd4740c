import type pg from "pg";

export type Statement = [query: string | pg.QueryConfig, values?: unknown[]];

export interface Queryable {
  query(...statement: Statement): Promise<pg.QueryResult>;
}

/** A transaction works at least this long between two loans, so that no number of readers can stop it. */
const WORK_MS = 40;
/** Also true of a statement that only locks, which does no harm when it is repeated. */
const MAY_WRITE = /\b(insert|update|delete)\b/i;

const OUTERMOST = { begin: "begin", keep: "commit", discard: "commit", undo: "rollback" };
const UNDO_LENT = "rollback to savepoint lent; release savepoint lent";
const LENT = {
  begin: "savepoint lent",
  // A trace need not wait for the disk, but the lender's commit must.
  keep: "release savepoint lent; set local synchronous_commit to default",
  // Rolling back also resets what the reader set.
  discard: UNDO_LENT,
  undo: UNDO_LENT,
};

/** The banks that a read is about. Until it says which, it may be about any. */
export class Reach {
  #banks: Set<string> | undefined;

  constructor(private readonly openTransactions: () => readonly SessionTransaction[]) {}

  confineTo(banks: readonly string[]): void {
    this.#banks ??= new Set();
    for (const bank of banks) this.#banks.add(bank);
  }

  /** Whether no other open transaction has locked any of them. */
  isClear(): boolean {
    return this.openTransactions().every(
      ({ reach, locked }) =>
        reach === this ||
        locked.size === 0 ||
        (this.#banks !== undefined && ![...this.#banks].some((bank) => locked.has(bank))),
    );
  }
}

/** A transaction on the embedded engine, or a savepoint in the one that lent it the session. */
export class SessionTransaction implements Queryable {
  readonly locked = new Set<string>();
  /** What its borrowers wrote, which must be written again if it rolls back. */
  readonly recordedByReaders: Statement[] = [];
  /** All that it and its borrowers wrote. Kept only when it has a lender. */
  readonly #written: Statement[] = [];
  #turn: Promise<unknown> = Promise.resolve();
  #isSealed = false;
  #nextLoanAt = 0;

  constructor(
    private readonly client: pg.PoolClient,
    private readonly lender: SessionTransaction | undefined,
    readonly reach: Reach,
    private readonly lendsFromStart: boolean,
  ) {}

  async run<T>(work: (transaction: SessionTransaction) => Promise<T>): Promise<T> {
    const { begin, keep, discard, undo } = this.lender ? LENT : OUTERMOST;
    await this.#send(begin);
    try {
      const result = await work(this);
      // Postgres answers COMMIT with ROLLBACK, and no error, if a statement failed and someone caught that.
      const { command } = await this.#end(() => (this.#written.length > 0 ? keep : discard));
      if (command === "ROLLBACK") throw new Error("The transaction was rolled back.");
      if (this.lender) this.lender.#takeOver(this.#written);
      return result;
    } catch (error) {
      await this.#end(() => undo).catch(() => {});
      throw error;
    }
  }

  async query(...statement: Statement): Promise<pg.QueryResult> {
    if (!this.reach.isClear()) throw new Error("This read must wait for the transaction around it.");
    const result = await this.#send(...statement);
    const [query] = statement;
    if (this.lender && MAY_WRITE.test(typeof query === "string" ? query : query.text))
      this.#written.push(statement);
    return result;
  }

  /** Lends the session to nobody from now on. */
  seal(): void {
    this.#isSealed = true;
  }

  /** Hands the session over after the statement in progress, if a loan is due. */
  lend(borrow: (client: pg.PoolClient) => Promise<void>): void {
    if (performance.now() < this.#nextLoanAt || !(this.lendsFromStart || this.locked.size > 0)) return;
    this.#nextLoanAt = Number.POSITIVE_INFINITY;
    void this.#inTurn(async () => {
      if (!this.#isSealed) await borrow(this.client);
      this.#nextLoanAt = performance.now() + WORK_MS;
    });
  }

  #takeOver(statements: Statement[]): void {
    for (const statement of statements) {
      this.recordedByReaders.push(statement);
      if (this.lender) this.#written.push(statement);
    }
  }

  #send(...statement: Statement): Promise<pg.QueryResult> {
    return this.#inTurn(() =>
      this.client.query(...statement).catch((error: unknown) => {
        // No statement can run in a transaction that has failed.
        this.seal();
        throw error;
      }),
    );
  }

  #end(choose: () => string): Promise<pg.QueryResult> {
    this.seal();
    return this.#inTurn(() => this.client.query(choose()));
  }

  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(step);
    this.#turn = result.catch(() => {});
    return result;
  }
}
