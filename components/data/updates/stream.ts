import { type Changed, HEARTBEAT_MS, UPDATES_PATH, type Update } from "@/lib/contract/updates";
import { sendRead } from "../send-read";
import { type Connection, currentConnection, onCheckConnection, setConnection } from "./connection";

const SILENCE_MS = 2 * HEARTBEAT_MS;
const ANSWER_MS = 10_000;
const RETRY_MS = [100, 1_000, 1_000, 2_000, 3_000];
const SIGNED_OUT_RETRY_MS = 30_000;
/** A process that is being replaced, or a change of password, is over before this many tries have failed. */
const FAILURES_TO_TELL = 3;

/** Between the tabs of one browser. `openedAt` tells whose stream is the newest. */
type Relayed = { update: Update; openedAt: number } | "closed";

interface StreamOptions {
  /** The turn up to which the tab is current. */
  turn: number;
  visiting: string | undefined;
  onUpdate(changes: Changed[], turn: number): void;
}

async function findCause(): Promise<Connection> {
  const reply = await sendRead("getOwnAccount", {}, AbortSignal.timeout(ANSWER_MS));
  if (reply.ok) return "stalled";
  if (reply.code === "unauthorized") return "signed_out";
  return reply.code === "database_unavailable" ? "database_away" : "server_away";
}

/**
 * A tab's event stream. A browser has six connections to a server for all its tabs, so a hidden tab lets go and
 * catches up later, and of several that are in view the newest passes its updates on to the rest.
 */
export class UpdateStream {
  readonly #options: StreamOptions;
  readonly #tabs: BroadcastChannel;
  readonly #stopped = new AbortController();
  #source: EventSource | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #openedAt = 0;
  #turn: number;
  #failures = 0;
  /** Goes up whenever the stream is dropped, so that the answer to an earlier question is ignored. */
  #attempt = 0;

  constructor(options: StreamOptions) {
    this.#options = options;
    this.#turn = options.turn;
    this.#tabs = new BroadcastChannel(`cairn-updates ${options.visiting ?? ""}`);
    this.#tabs.onmessage = ({ data }) => this.#hearFromTab(data);
    const { signal } = this.#stopped;
    document.addEventListener("visibilitychange", () => this.#open(), { signal });
    for (const event of ["online", "offline", "pageshow"])
      window.addEventListener(event, () => this.#open(), { signal });
    window.addEventListener("focus", () => this.#failures > 0 && this.#open(), { signal });
    window.addEventListener("pagehide", () => this.#letGo(), { signal });
    onCheckConnection(() => this.#failures === 0 && this.#open());
    this.#open();
  }

  stop(): void {
    this.#letGo();
    this.#stopped.abort();
    this.#tabs.close();
    onCheckConnection(() => {});
  }

  #open(): void {
    if (document.hidden) {
      this.#letGo();
      return;
    }
    this.#drop();
    const { visiting } = this.#options;
    const query = new URLSearchParams({ after: String(this.#turn), ...(visiting && { visiting }) });
    this.#openedAt = Date.now() + Math.random();
    this.#source = new EventSource(`${UPDATES_PATH}?${query}`);
    this.#source.onerror = () => this.#fail();
    this.#source.onmessage = ({ data }) => {
      const update: Update = JSON.parse(data);
      this.#tabs.postMessage({ update, openedAt: this.#openedAt } satisfies Relayed);
      this.#take(update);
      this.#after(SILENCE_MS, () => this.#fail());
    };
    this.#after(ANSWER_MS, () => this.#fail(FAILURES_TO_TELL));
  }

  #hearFromTab(message: Relayed): void {
    if (document.hidden) return;
    if (message === "closed") {
      if (!this.#source) this.#open();
    } else if (!this.#source || message.openedAt > this.#openedAt) {
      this.#drop();
      this.#take(message.update);
      this.#after(SILENCE_MS, () => this.#open());
    }
  }

  #take({ after, turn, changes }: Update): void {
    // Reads that failed meanwhile are made again too.
    const hasGap = after > this.#turn || this.#failures > 1;
    this.#turn = turn;
    this.#failures = 0;
    setConnection("connected");
    this.#options.onUpdate(hasGap ? [{ kind: "everything" }] : changes, turn);
  }

  async #fail(count = 1): Promise<void> {
    this.#letGo();
    this.#failures += count;
    const attempt = this.#attempt;
    if (this.#failures >= FAILURES_TO_TELL) {
      const cause = await findCause();
      if (attempt !== this.#attempt) return;
      const isNews = cause !== currentConnection();
      setConnection(cause);
      // The refusals take what was shown off the page.
      if (cause === "signed_out" && isNews) this.#options.onUpdate([{ kind: "everything" }], this.#turn);
    }
    const slowest = currentConnection() === "signed_out" ? SIGNED_OUT_RETRY_MS : RETRY_MS.at(-1);
    this.#after(RETRY_MS[this.#failures - 1] ?? slowest, () => this.#open());
  }

  #letGo(): void {
    // Only a stream that worked is missed, or tabs that all fail would keep waking each other.
    if (this.#source && this.#failures === 0) this.#tabs.postMessage("closed" satisfies Relayed);
    this.#drop();
  }

  #drop(): void {
    this.#attempt += 1;
    this.#source?.close();
    this.#source = undefined;
    clearTimeout(this.#timer);
  }

  #after(ms: number | undefined, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
