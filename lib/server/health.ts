import type { ServerResponse } from "node:http";
import { CairnError } from "@/lib/contract/errors";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { passingDb } from "@/lib/core/kernel/request/passing";
import { version } from "@/lib/package";
import { sendError, sendJson } from "@/lib/server/reply";

const PATIENCE_MS = 2000;

/** Answers whether requests can be served now. Anyone may ask, so callers share one query. */
export function createReadiness(cairn: Cairn): (response: ServerResponse) => Promise<void> {
  let probe: Promise<boolean> | undefined;

  function databaseAnswers(): Promise<boolean> {
    probe ??= passingDb(cairn)
      .execute("select 1")
      .then(
        () => true,
        () => false,
      )
      .finally(() => {
        probe = undefined;
      });
    return new Promise((resolve) => {
      // The embedded engine's one connection may be busy with one long statement, which is not an outage.
      const timer = setTimeout(resolve, PATIENCE_MS, cairn.database.engine === "embedded");
      probe?.then(resolve).finally(() => clearTimeout(timer));
    });
  }

  return async (response) => {
    if (await databaseAnswers()) return sendJson(response, 200, { status: "ok", version });
    sendError(
      response,
      new CairnError("database_unavailable", "The database is not available. Try again shortly."),
    );
  };
}
