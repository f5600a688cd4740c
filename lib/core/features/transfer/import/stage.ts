import { CairnError } from "@/lib/contract/errors";
import { normalize } from "@/lib/core/kernel/text/normalize";
import { breathe } from "../breathe";
import type { Spool } from "../input/spool";
import type { Reading } from "../reading";
import { digest } from "../values/digest";
import type { Checked, CheckedMemory } from "./check-item";
import { RecordSpool, type Span } from "./record-spool";
import {
  type Owner,
  ownerName,
  type StagedLink,
  type StagedMemory,
  type ThreadRecord,
  writableFields,
} from "./records";

/** What the records may come to, in characters: to start with, and for each character and each record read. */
const ROOM = { start: 16 * 1024 * 1024, perCharacter: 20, perRecord: 1_024 };

/** A file's checked records, waiting on disk to be written. Only a short digest of each is held in memory. */
export class Stage {
  /** For each key met so far, where its further records are. Most keys have none. */
  private readonly repeatsByKey = new Map<string, Span[] | null>();
  private readonly keylessUses = new Map<string, number>();

  private readonly ownersByName = new Map<string, Owner>();

  private room = ROOM.start;

  private constructor(
    private readonly reading: Reading,
    private readonly firsts: RecordSpool<StagedMemory>,
    private readonly repeats: RecordSpool<StagedMemory>,
    readonly links: RecordSpool<StagedLink>,
    readonly threads: RecordSpool<{ place: string | null; thread: ThreadRecord }>,
  ) {}

  static async create(reading: Reading, newSpool: () => Promise<Spool>): Promise<Stage> {
    const list = async <T>(): Promise<RecordSpool<T>> => new RecordSpool<T>(await newSpool());
    return new Stage(reading, await list(), await list(), await list(), await list());
  }

  get count(): number {
    return this.firsts.count + this.links.count + this.threads.count;
  }

  /** Whose banks it writes to. The owner with no user stands for the bank that was named. */
  get owners(): Owner[] {
    const named =
      this.links.count + this.threads.count + this.reading.documents.byName.size > 0
        ? [[ownerName({}), {}] as const]
        : [];
    return [...new Map([...this.ownersByName, ...named]).values()];
  }

  get repeatCount(): number {
    return this.repeats.count;
  }

  /** Tells it that this much more of the file has been read. */
  allowFor(characters: number): void {
    this.room += ROOM.perCharacter * characters;
  }

  async add(checked: Checked): Promise<void> {
    this.room += ROOM.perRecord;
    await this.takeRoom(checked);
    const place = this.reading.place();
    if ("link" in checked) await this.links.add({ ...checked, place });
    else if ("thread" in checked) await this.threads.add({ ...checked, place });
    else await this.addMemory(checked, place);
  }

  /** The first record of each key, for a look ahead at what will be written. */
  firstRecords(): AsyncGenerator<StagedMemory[]> {
    return this.firsts.batches();
  }

  /** Each key once, in the order of the file. */
  async *memories(): AsyncGenerator<StagedMemory[]> {
    for await (const batch of this.firsts.batches()) {
      let ready: StagedMemory[] = [];
      let repeatedBytes = 0;
      for (const first of batch) {
        const records = [first];
        for (const span of (this.repeats.count > 0 && this.repeatsByKey.get(identityOf(first))) || []) {
          records.push(await this.repeats.at(span));
          repeatedBytes += span[1] - span[0];
        }
        ready.push(
          records.length > 1 || first.isOldVersion
            ? await merge(records, (version) => this.takeRoom(version))
            : first,
        );
        if (repeatedBytes < 2 * 1024 * 1024) continue;
        yield ready;
        ready = [];
        repeatedBytes = 0;
      }
      if (ready.length > 0) yield ready;
    }
  }

  /** Records inherit from what stands above them, such as a heading, so a small file could stand for a huge one. */
  private async takeRoom(record: object): Promise<void> {
    this.room -= JSON.stringify(record).length;
    if (this.room >= 0) return breathe();
    throw new CairnError(
      "too_large",
      "The file repeats a long heading, title or field over so many records that they are far larger than the file. Shorten it, or split the file.",
    );
  }

  private async addMemory(checked: CheckedMemory, place: string | null): Promise<void> {
    const key = checked.memory.key ?? this.keyFromContents(checked);
    if (key === undefined)
      return this.reading.skip("A record that repeats an earlier one exactly was skipped.");
    const isKeyless = checked.memory.key === undefined || undefined;
    const staged = { ...checked, place, isKeyless, memory: { ...checked.memory, key } };
    const identity = identityOf(staged);
    const spans = this.repeatsByKey.get(identity);
    if (spans === undefined) {
      this.repeatsByKey.set(identity, null);
      this.ownersByName.set(ownerName(staged), { user: staged.user, session: staged.session });
      await this.firsts.add(staged);
      return;
    }
    const span = await this.repeats.add(staged);
    if (spans) spans.push(span);
    else this.repeatsByKey.set(identity, [span]);
  }

  /** The same on every import, so a second one finds the first one's memories. Equal lines are told apart by number. */
  private keyFromContents({ memory, user, session }: CheckedMemory): string | undefined {
    // In a document, such as a chat, saying the same thing twice is part of the record.
    if (!memory.document_id && this.countUse(digest(["record", user, session, memory])) > 1) return undefined;
    const value = typeof memory.value === "string" ? normalize(memory.value, "NFC") : memory.value;
    const contents = digest([value, memory.document_id, memory.memory_at], 10);
    const use = this.countUse(user === undefined ? contents : digest([user, session, contents]));
    return use === 1 ? `import-${contents}` : `import-${contents}-${use}`;
  }

  private countUse(name: string): number {
    const use = (this.keylessUses.get(name) ?? 0) + 1;
    this.keylessUses.set(name, use);
    return use;
  }
}

function identityOf({ user, session, memory }: StagedMemory): string {
  return digest([user, session, memory.key]);
}

/** One memory from several records of a key, as if each had been written over the one before. */
async function merge(
  records: StagedMemory[],
  takeRoom: (version: object) => Promise<void>,
): Promise<StagedMemory> {
  const age = ({ memory }: StagedMemory): number =>
    memory.version ?? Date.parse(memory.written_at ?? "1970-01-01");
  // Products list old versions newest first, so reversing keeps those of one instant in order.
  const old = records
    .filter((record) => record.isOldVersion)
    .reverse()
    .sort((a, b) => age(a) - age(b));
  const ordered = [...old, ...records.filter((record) => !record.isOldVersion)];
  const history = [];
  let merged = ordered[0] as StagedMemory;
  for (const next of ordered.slice(1)) {
    const { history: earlier = [], ...replaced } = merged.memory;
    const memory = merged.isOldVersion ? next.memory : { ...writableFields(replaced), ...next.memory };
    await takeRoom(memory);
    // A line that is merely there twice is no version.
    if (merged.isOldVersion || digest(writableFields(memory)) !== digest(writableFields(replaced))) {
      for (const version of [...earlier, replaced]) history.push(version);
    }
    merged = { ...next, memory };
  }
  const repeatsKey = ordered.length - old.length > 1 || undefined;
  return {
    ...merged,
    repeatsKey,
    memory: { ...merged.memory, history: [...history, ...(merged.memory.history ?? [])] },
  };
}
