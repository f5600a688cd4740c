import { setTimeout as sleep } from "node:timers/promises";
import { type Cairn, resource } from "@/lib/core/kernel/context/cairn";
import type { Notice } from "@/lib/core/kernel/context/notice-set";
import { BATCHES_KEPT, type Batch, type NoticeLog, noticeLogOf } from "@/lib/core/kernel/notices/log";

const LOOK_EVERY_MS = 200;

/** This process's copy of the notice log. All its watchers share one query at a time, and without one it makes none. */
export class Feed {
  #batches: Batch[] = [];
  #turn = 0;
  #next: Promise<void> | undefined;
  #lookedAt = Number.NEGATIVE_INFINITY;
  #isFollowing = false;

  constructor(private readonly log: NoticeLog) {}

  get turn(): number {
    return this.#turn;
  }

  /** Settles after the next look at the log. */
  look(): Promise<void> {
    this.#next ??= this.#read().finally(() => {
      this.#next = undefined;
      this.#lookedAt = performance.now();
    });
    return this.#next;
  }

  /** The notices since a turn, or null if they are no longer all known. */
  since(turn: number): Notice[] | null {
    const later = this.#batches.filter((batch) => batch.turn > turn);
    return later.length === this.#turn - turn ? later.flatMap(({ notices }) => notices) : null;
  }

  async #read(): Promise<void> {
    const rested = performance.now() - this.#lookedAt;
    if (rested < LOOK_EVERY_MS) await sleep(LOOK_EVERY_MS - rested);
    // While nobody looked, or the database was away, a crash may have taken the last turns back.
    const carriesOn = this.#isFollowing && rested < LOOK_EVERY_MS;
    this.#isFollowing = false;
    const from = carriesOn ? this.#turn : await this.log.lastTurn();
    const read = await this.log.after(carriesOn ? from : 0);
    this.#batches = [...(carriesOn ? this.#batches : []), ...read].slice(-BATCHES_KEPT);
    this.#turn = read.at(-1)?.turn ?? from;
    this.#isFollowing = true;
  }
}

export function feedOf(cairn: Cairn): Feed {
  return resource(cairn, "notice-feed", () => new Feed(noticeLogOf(cairn)));
}
