import type { Logger } from "pino";
import type { Database } from "@/lib/db/open";
import type { Settings } from "../settings/settings";
import type { Follower } from "./context";

/** One running instance: its settings, its database and whatever else lives as long as it does. */
export interface Cairn {
  settings: Settings;
  database: Database;
  log: Logger;
  /** What follows every change to memories, in order. `assemble` supplies the list. */
  followers: readonly Follower[];
  resources: Map<string, unknown>;
  clock(): Date;
  onClose(cleanUp: () => unknown): void;
  close(): Promise<void>;
}

/** Something that an instance makes once, on first use, such as a worker or a cache. */
export function resource<T>(cairn: Cairn, name: string, create: () => T): T {
  if (!cairn.resources.has(name)) cairn.resources.set(name, create());
  return cairn.resources.get(name) as T;
}
