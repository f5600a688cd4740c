import { useSyncExternalStore } from "react";

/** `stalled` means that the server answers but its stream does not come through, as behind a proxy that buffers. */
export type Connection = "connected" | "server_away" | "database_away" | "signed_out" | "stalled";

let connection: Connection = "connected";
let check = (): void => {};
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function currentConnection(): Connection {
  return connection;
}

export function setConnection(next: Connection): void {
  connection = next;
  for (const listener of listeners) listener();
}

export function useConnection(): Connection {
  return useSyncExternalStore(subscribe, currentConnection, () => "connected");
}

export function isAway(state: Connection): boolean {
  return state === "server_away" || state === "database_away";
}

/** For when there is reason to doubt what the stream last found, such as a call that got no answer. */
export function checkConnection(): void {
  check();
}

export function onCheckConnection(handler: () => void): void {
  check = handler;
}
