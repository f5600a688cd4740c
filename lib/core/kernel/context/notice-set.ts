import type { Notice } from "@/lib/db/schema/notices";

export type { Notice };

/** Notices, each once. */
export class NoticeSet {
  readonly #byName = new Map<string, Notice>();

  get size(): number {
    return this.#byName.size;
  }

  add(notice: Notice): void {
    this.#byName.set(`${notice.kind} ${notice.bank} ${notice.account}`, notice);
  }

  list(): Notice[] {
    return [...this.#byName.values()];
  }
}
