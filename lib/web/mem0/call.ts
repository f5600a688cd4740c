import type { Context } from "hono";
import type { z } from "zod";
import type { WholeClient } from "@/lib/contract";
import { isPlainObject } from "@/lib/contract/json";
import { clientFor } from "@/lib/core/assemble/perform";
import { accountOf, noCredential } from "@/lib/core/kernel/access/actor";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { parseInput, repairInput } from "@/lib/core/kernel/request/parse-input";
import { readJsonObject } from "../http/body";
import { identifiedCallerOf } from "../http/caller";
import { readParameters } from "../http/parameters";
import { json } from "../http/reply";

export interface Call {
  client: WholeClient;
  accountId: string;
  path: Record<string, string>;
  /** The request's address as its client sees it. */
  url: URL;
  /** The query and the body together, since Mem0's clients differ in where they put a field. */
  input<Schema extends z.ZodObject>(schema: Schema): Promise<z.output<Schema>>;
}

export type Handler = (call: Call) => Promise<object>;

/** These say which client calls, and ask for nothing. */
const ABOUT_THE_CLIENT = ["org_id", "project_id", "output_format", "version", "api_version", "source"];

/** A null is the same as no field, except where it clears an expiry. */
function withoutNoise(sent: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(sent).filter(
      ([name, value]) => !ABOUT_THE_CLIENT.includes(name) && (value !== null || name === "expiration_date"),
    ),
  );
}

export function isEmpty(value: unknown): boolean {
  return (
    value === undefined || ((Array.isArray(value) || isPlainObject(value)) && Object.keys(value).length === 0)
  );
}

export function serve(cairn: Cairn, handle: Handler): (http: Context) => Promise<Response> {
  return async (http) => {
    const caller = await identifiedCallerOf(cairn, http.req.raw, "mem0");
    if (caller.actor.type === "anonymous") throw noCredential();
    const asked = new URL(http.req.url);
    return json(
      await handle({
        client: clientFor(cairn, caller),
        accountId: accountOf(caller.actor).id,
        path: http.req.param() as Record<string, string>,
        url: new URL(asked.pathname + asked.search, cairn.settings.accounts.publicUrl ?? asked.origin),
        async input(schema) {
          const sent = {
            ...(await readJsonObject(cairn, http)),
            ...readParameters(schema, asked.searchParams),
          };
          // Only for its limits: the operation repairs text itself, and says so.
          repairInput(sent, cairn.settings.limits);
          return parseInput(schema, withoutNoise(sent));
        },
      }),
    );
  };
}
