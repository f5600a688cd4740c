import { Hono } from "hono";
import { contract } from "@/lib/contract";
import { CairnError } from "@/lib/contract/errors";
import { READ_PATH, UPDATES_PATH } from "@/lib/contract/updates";
import { perform } from "@/lib/core/assemble/perform";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { authenticate } from "@/lib/core/kernel/request/authenticate";
import { isForBrowsers } from "../actions/perform-for-browser";
import { readJsonObject } from "../http/body";
import { requestIdOf } from "../http/caller";
import { sendOk } from "../http/reply";
import { signInOf } from "./sign-in";
import { streamUpdates } from "./stream";

/** The dashboard's reads and its event stream. They take the session cookie only, and are no part of the public API. */
export function dashboardRoutes(cairn: Cairn): Hono {
  const routes = new Hono();

  // A POST keeps what is searched for out of URLs, logs and caches. Its reply is a `Result`, as a server action's is.
  routes.post(`${READ_PATH}/:name`, async (http) => {
    const request = http.req.raw;
    const credential = await signInOf(cairn, request);
    // No form can send this type, and another page's script would first need a permission that is never given.
    if (request.headers.get("content-type") !== "application/json")
      throw new CairnError("invalid_input", "Send the input with the content type application/json.");
    const name = http.req.param("name");
    if (!isForBrowsers(name) || contract[name].effect !== "read")
      throw new CairnError("not_found", "There is no such operation. Reload the page.");

    const caller: Caller = {
      credential,
      actor: await authenticate(cairn, credential),
      surface: "dashboard",
      requestId: requestIdOf(request),
      hasLeft: () => request.signal.aborted,
    };
    return sendOk(http, await perform(cairn, caller, name, await readJsonObject(cairn, http)));
  });

  routes.get(UPDATES_PATH, (http) => streamUpdates(cairn, http));
  return routes;
}
