import { type Changed, HEARTBEAT_MS, type Update } from "@/lib/contract/updates";
import { type Actor, can } from "@/lib/core/kernel/access/actor";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { chatModelOf } from "@/lib/core/kernel/models/chat";
import { embedderOf } from "@/lib/core/kernel/models/embedder";
import { rerankerOf } from "@/lib/core/kernel/models/reranker";
import { canSeeBank, changesFor } from "./audience";
import { feedOf } from "./feed";

export interface Watcher {
  /** Asked before each update, so that the watch ends with the sign-in. */
  identify(): Promise<Actor>;
  /** The turn up to which they are current. Default: now. */
  after?: number;
  /** Someone else's public bank that they have open. */
  visiting?: string;
  signal: AbortSignal;
}

const EVERYTHING: Changed = { kind: "everything" };

/** A model loads and fails within one process and outside any transaction, so it leaves no notice. */
function modelStates(cairn: Cairn): string {
  return JSON.stringify([embedderOf(cairn), rerankerOf(cairn), chatModelOf(cairn)].map((one) => one?.health));
}

/** Tells a person what changes: once at the start, then as it happens. Throws when their sign-in ends or the database fails. */
export async function* watch(
  cairn: Cairn,
  { identify, after, visiting, signal }: Watcher,
): AsyncGenerator<Update> {
  const feed = feedOf(cairn);
  let actor = await identify();
  let visited = visiting;
  let models = modelStates(cairn);

  /** A deleted bank leaves a stranger no notice, so each heartbeat checks too. */
  async function changesInVisited(notices: Changed[], isDue: boolean): Promise<Changed[]> {
    const there = notices.filter(({ bank }) => bank === visited);
    if (!visited || (there.length === 0 && !isDue)) return [];
    if (await canSeeBank(cairn, actor, visited))
      return there.filter(({ kind }) => kind === "memories" || kind === "settings");
    visited = undefined;
    return [EVERYTHING];
  }

  await feed.look();
  // A look that was already under way may have missed the turn that they come from.
  if (after !== undefined && after > feed.turn) await feed.look();
  let told = after ?? feed.turn;
  let seen = told;
  let beatAt = 0;

  for (; !signal.aborted; await feed.look()) {
    const { turn } = feed;
    const notices = feed.since(seen);
    seen = turn;
    const isDue = performance.now() >= beatAt;
    const changes = notices ? await changesFor(cairn, actor, notices) : [EVERYTHING];
    changes.push(...(await changesInVisited(notices ?? [], isDue)));
    if (can(actor, "admin") && models !== modelStates(cairn)) {
      models = modelStates(cairn);
      changes.push({ kind: "server" });
    }
    if (changes.length === 0 && !isDue) continue;

    const { account } = actor;
    actor = await identify();
    yield { after: told, turn, changes: actor.account?.role === account?.role ? changes : [EVERYTHING] };
    told = turn;
    beatAt = performance.now() + HEARTBEAT_MS;
  }
}
