import type { Context } from "hono";
import { z } from "zod";
import type { WholeClient } from "@/lib/contract";
import { CairnError } from "@/lib/contract/errors";
import type { Bank } from "@/lib/contract/schemas/bank";
import { isUuid } from "@/lib/contract/schemas/common";
import { clientFor } from "@/lib/core/assemble/perform";
import { noCredential } from "@/lib/core/kernel/access/actor";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { parseInput, repairInput } from "@/lib/core/kernel/request/parse-input";
import { readJsonObject } from "../http/body";
import { identifiedCallerOf } from "../http/caller";
import { readParameters } from "../http/parameters";
import { json } from "../http/reply";

export interface Call {
  client: WholeClient;
  /** The bank as the client names it. */
  bank_id: string;
  /** The bank as our operations take it. */
  bank: string;
  /** The path's last parameter. */
  id: string;
  body<Schema extends z.ZodType>(schema: Schema): Promise<z.output<Schema>>;
  query<Schema extends z.ZodObject>(schema: Schema): z.output<Schema>;
}

export type Handler = (call: Call) => Promise<object>;

// Hindsight clients often name a bank by a UUID of their own, which Cairn would read as a bank's id.
const UUID_NAME_PREFIX = "bank-";

export const Slice = {
  limit: z
    .int()
    .min(0)
    .default(100)
    .transform((limit) => Math.min(limit, 1_000)),
  offset: z.int32().min(0).default(0),
};

/** Gives `fallback` for a bank that does not exist, as Hindsight's reads do. */
export function unlessNoBank<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof CairnError && error.details.missing === "bank") return fallback;
    throw error;
  };
}

export function hindsightIdOf({ id, name, role }: Bank): string {
  if (role !== "owner") return id;
  const bare = name.slice(UUID_NAME_PREFIX.length);
  return name.startsWith(UUID_NAME_PREFIX) && isUuid(bare) ? bare : name;
}

async function bankOf(client: WholeClient, named: string): Promise<string> {
  if (!isUuid(named)) return named;
  const found = await client.getBank({ bank: named }).catch(unlessNoBank(null));
  return found ? named : UUID_NAME_PREFIX + named;
}

export function serve(cairn: Cairn, handle: Handler): (http: Context) => Promise<Response> {
  const parse = <Schema extends z.ZodType>(schema: Schema, sent: unknown): z.output<Schema> => {
    try {
      // Only for its limits: the operation repairs text itself, and says so.
      repairInput(sent, cairn.settings.limits);
      return parseInput(schema, sent);
    } catch (error) {
      throw error instanceof CairnError ? new CairnError(error.code, error.message, { schema: true }) : error;
    }
  };
  return async (http) => {
    const caller = await identifiedCallerOf(cairn, http.req.raw, "hindsight");
    if (caller.actor.type === "anonymous") throw noCredential();
    const client = clientFor(cairn, caller);
    const { bank_id = "", id = "" } = http.req.param() as Record<string, string>;
    return json(
      await handle({
        client,
        bank_id,
        id,
        bank: await bankOf(client, bank_id),
        body: async (schema) => parse(schema, await readJsonObject(cairn, http)),
        query: (schema) => parse(schema, readParameters(schema, new URL(http.req.url).searchParams)),
      }),
    );
  };
}
