import { join } from "node:path";
import { type Checkout, findCheckout } from "./checkout";
import { readJson } from "./files";

export const CLIENT_IDS = ["claude-code", "codex", "gemini", "cursor"] as const;
export type ClientId = (typeof CLIENT_IDS)[number];

export interface NamedBank {
  id: string;
  name: string;
}

/** What `cairn connect` keeps for one client in one clone. */
export interface Connection {
  url: string;
  key: string;
  keyId: string;
  bank: NamedBank;
  /** Missing when capture is off. */
  captureBank?: NamedBank;
  /** Kept here because asking the system takes a hook longer than its request does. */
  timeZone: string;
}

/** A connection in use. */
export interface Link extends Connection {
  client: ClientId;
  checkout: Checkout;
  /** Where its conversations and unsent writes are kept. */
  folder: string;
}

export function connectionsPath(home: string, client: ClientId): string {
  return join(home, `${client}.json`);
}

/** By each clone's git folder. They are kept outside the repository, so nothing that it ships can redirect a hook. */
export function readConnections(home: string, client: ClientId): Record<string, Connection> {
  return readJson(connectionsPath(home, client)) ?? {};
}

export function stateFolder(home: string, client: ClientId, { bank }: Connection): string {
  return join(home, "state", `${client}-${bank.id}`);
}

/** The connection of the first of these folders that has one, in the last of its worktrees that they name. */
export function findLink(home: string, client: ClientId, folders: (string | undefined)[]): Link | undefined {
  const connections = readConnections(home, client);
  const checkouts = folders.flatMap((folder) => (folder && findCheckout(folder)) || []);
  const first = checkouts.find(({ commonDir }) => connections[commonDir]);
  const checkout = checkouts.findLast(({ commonDir }) => commonDir === first?.commonDir);
  const connection = checkout && connections[checkout.commonDir];
  return connection && { ...connection, client, checkout, folder: stateFolder(home, client, connection) };
}
