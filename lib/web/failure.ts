import type { Context } from "hono";
import type { CairnError } from "@/lib/contract/errors";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import { requestIdOf } from "./http/caller";

/** What a route threw, as its caller may see it. A fault is logged under the request's id. */
export function failureOf(cairn: Cairn, http: Context, thrown: unknown): CairnError {
  return asCairnError(cairn, thrown, { request_id: requestIdOf(http.req.raw) });
}
