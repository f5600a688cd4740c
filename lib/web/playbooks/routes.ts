import { type Context, Hono } from "hono";
import type { Client } from "@/lib/contract";
import { CairnError } from "@/lib/contract/errors";
import type { Memory } from "@/lib/contract/schemas/memory";
import { clientFor } from "@/lib/core/assemble/perform";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { toPlaybookRow, toRecord } from "@/lib/core/memory/rows/present";
import { failureOf } from "../failure";
import { readJsonObject } from "../http/body";
import { identifiedCallerOf } from "../http/caller";
import { json } from "../http/reply";
import { playbookError, playbookId, RECORD_FIELDS, ROW_FIELDS, searchOf, writableFields } from "./translate";

interface PlaybookRequest {
  http: Context;
  client: Client;
  credential: Caller["credential"]["type"];
  bank: string;
  key: string;
}

type Handler = (request: PlaybookRequest) => Promise<unknown>;

const unauthorized = (): CairnError => new CairnError("unauthorized", "Send a key for this playbook.");
const isOutOfReach = (error: unknown): boolean =>
  error instanceof CairnError && error.details.missing === "bank";

function withWarnings(shape: (memory: Memory) => object, memory: Memory & { warnings?: string[] }): object {
  return { ...shape(memory), warnings: memory.warnings };
}

/** The public routes answer a write to someone else's playbook with 403, whether or not it exists. */
function asPublicWrite(handle: Handler): Handler {
  return (request) =>
    handle(request).catch((error: unknown) => {
      if (!isOutOfReach(error) && !(error instanceof CairnError && error.details.role === "public"))
        throw error;
      throw new CairnError(
        "forbidden",
        request.credential === "key" ? "API key does not match playbook" : "Forbidden",
      );
    });
}

function signedIn(handle: Handler): Handler {
  return async (request) => {
    if (request.credential === "anonymous") throw unauthorized();
    return handle(request);
  };
}

async function checkPrivate({ client, bank, credential }: PlaybookRequest): Promise<object> {
  const found = await client.getBank({ bank }).catch((error: unknown) => {
    throw isOutOfReach(error) ? unauthorized() : error;
  });
  if (credential === "anonymous" || found.role === "public") throw unauthorized();
  if (found.public) throw new CairnError("forbidden", "This playbook is not private");
  return { private_memory: true };
}

const listEntries: Handler = async ({ client, bank, http }) =>
  (await client.searchEntries(searchOf(bank, http.req.url))).entries;

const readPublic: Handler = async (request) => {
  if (request.http.req.query("private_check") === "1") return checkPrivate(request);
  const entries = (await listEntries(request)) as unknown[];
  if (request.http.req.query("key") === undefined) return entries;
  if (entries.length === 0) throw new CairnError("not_found", "Memory not found");
  return entries[0];
};

const describePlaybook: Handler = async ({ client, bank }) => {
  const { id, name, description, public: isPublic } = await client.getBank({ bank });
  return { id, guid: id, name, description, visibility: isPublic ? "public" : "private" };
};

const remove: Handler = async ({ client, bank, key }) => {
  await client.deleteMemoryByKey({ bank, key });
  return { success: true };
};

/** The AgentPlaybooks memory routes. A playbook is a bank, and its guid is the bank's id. */
export function playbookRoutes(cairn: Cairn): Hono {
  const serve =
    (handle: Handler) =>
    async (http: Context): Promise<Response> => {
      const { guid = "", key = "" } = http.req.param() as Record<string, string>;
      const bank = playbookId(guid);
      // A wrong key is turned away before its body is read.
      const caller = await identifiedCallerOf(cairn, http.req.raw, "playbooks");
      const client = clientFor(cairn, caller);
      return json(await handle({ http, client, credential: caller.credential.type, bank, key }));
    };

  const putRecord: Handler = async ({ http, client, bank, key }) => {
    const fields = writableFields(await readJsonObject(cairn, http), [...RECORD_FIELDS, "if_version"]);
    if (fields.value === undefined) throw new CairnError("invalid_input", "Value is required");
    return withWarnings(toRecord, await client.putMemory({ ...fields, bank, key }));
  };

  const putRow: Handler = async ({ http, client, bank, key }) => {
    const body = await readJsonObject(cairn, http);
    if (!ROW_FIELDS.some((name) => name in body))
      throw new CairnError("invalid_input", "No memory fields provided");
    const memory = await client
      .putMemory({ ...writableFields(body, [...ROW_FIELDS, "if_version"]), bank, key })
      .catch((error: unknown) => {
        // Without a value this route only updates.
        throw error instanceof CairnError && error.details.is_new
          ? new CairnError("not_found", "Memory not found")
          : error;
      });
    return withWarnings(toPlaybookRow, memory);
  };

  const readRow: Handler = async ({ client, bank, key }) =>
    toPlaybookRow(await client.getMemoryByKey({ bank, key }));

  return new Hono()
    .get("/api/playbooks/:guid", serve(describePlaybook))
    .get("/api/playbooks/:guid/memory", serve(readPublic))
    .put("/api/playbooks/:guid/memory/:key{.+}", serve(signedIn(asPublicWrite(putRecord))))
    .delete("/api/playbooks/:guid/memory/:key{.+}", serve(signedIn(asPublicWrite(remove))))
    .get("/api/manage/playbooks/:guid/memory", serve(signedIn(listEntries)))
    .get("/api/manage/playbooks/:guid/memory/:key{.+}", serve(signedIn(readRow)))
    .put("/api/manage/playbooks/:guid/memory/:key{.+}", serve(signedIn(putRow)))
    .delete("/api/manage/playbooks/:guid/memory/:key{.+}", serve(signedIn(remove)))
    .onError((error, http) => playbookError(failureOf(cairn, http, error)));
}
