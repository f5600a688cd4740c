import { type Cairn, resource } from "../context/cairn";
import { type Notice, NoticeSet } from "../context/notice-set";
import { noticeLogOf } from "./log";

/** However busy a process is, it stores its notices at most this often. */
const GATHER_MS = 100;
const RETRY_MS = 1_000;

class Announcer {
  #waiting = new NoticeSet();
  #timer: NodeJS.Timeout | undefined;
  #storing: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(private readonly cairn: Cairn) {}

  add(notices: readonly Notice[], delayMs = GATHER_MS): void {
    if (this.#isClosed || notices.length === 0) return;
    for (const notice of notices) this.#waiting.add(notice);
    this.#timer ??= setTimeout(() => {
      this.#storing = this.#storing.then(() => this.#store());
    }, delayMs).unref();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#storing;
    await this.#store();
  }

  async #store(): Promise<void> {
    const notices = this.#waiting.list();
    this.#waiting = new NoticeSet();
    this.#timer = undefined;
    if (notices.length === 0) return;
    try {
      await noticeLogOf(this.cairn).append(notices);
    } catch (err) {
      this.cairn.log.debug({ err }, "notices could not be stored");
      this.add(notices, RETRY_MS);
    }
  }
}

function announcerOf(cairn: Cairn): Announcer {
  return resource(cairn, "announcer", () => new Announcer(cairn));
}

/** Tells open dashboards, on every process, of changes that are committed. In a transaction, add to `ctx.notices`. */
export function announce(cairn: Cairn, notices: readonly Notice[]): void {
  announcerOf(cairn).add(notices);
}

/** Stores the notices that still wait, and takes no more. */
export function stopAnnouncing(cairn: Cairn): Promise<void> {
  return announcerOf(cairn).close();
}
