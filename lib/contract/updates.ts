// What the dashboard's event stream says. It names banks and kinds of change, and never holds contents.

export const CHANGE_KINDS = [
  /** Memories, and whatever else a bank holds that has no kind below, such as links, threads and checks. */
  "memories",
  "proposals",
  /** What jobs work out from memories, such as conflicts and vectors, and what people dismiss of it. */
  "findings",
  "traces",
  "jobs",
  /** A bank's name, sharing and rules, or the account's default rules. */
  "settings",
  "keys",
  "accounts",
  /** The server's models and periodic work. */
  "server",
  /** Anything may have changed: access has ended, or too much has happened to tell. */
  "everything",
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface Changed {
  kind: ChangeKind;
  /** Missing if it belongs to no one bank. */
  bank?: string;
}

/** Turns number the changes of all processes. A stream that is opened after a turn tells of all that came later. */
export interface Update {
  after: number;
  turn: number;
  changes: Changed[];
}

/** A stream sends an update at least this often, even an empty one, so silence means that the server is away. */
export const HEARTBEAT_MS = 10_000;

export const UPDATES_PATH = "/api/dashboard/updates";
export const READ_PATH = "/api/dashboard/read";
