import { Hono } from "hono";
import { CairnError } from "@/lib/contract/errors";
import { issueResetLink } from "@/lib/core/features/accounts/reset-link";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { snapshotEmbedded } from "@/lib/db/embedded/snapshot";
import { carriesToken } from "@/lib/server/bearer";

/** What commands on this machine may ask of the server. No API key opens these: they reach every account's data. */
export function localRoutes(cairn: Cairn, token: string | undefined): Hono {
  return new Hono()
    .use("/api/local/*", async (http, next) => {
      if (!carriesToken(http.req.raw, token)) {
        throw new CairnError("not_found", "There is no such route. /api/openapi.json lists them.");
      }
      await next();
    })
    .post("/api/local/snapshot", async (http) => {
      const { session } = cairn.database;
      if (!session)
        throw new CairnError("not_supported", "This server uses Postgres. Set DATABASE_URL to back it up.");
      return http.json({ folder: await snapshotEmbedded(session, cairn.settings.dataDir) });
    })
    .post("/api/local/reset-link", async (http) => {
      const { email } = await http.req.json<{ email: string }>();
      return http.json({ path: await issueResetLink(cairn, email) });
    });
}
