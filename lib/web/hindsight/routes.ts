import { type Context, Hono } from "hono";
import { CairnError } from "@/lib/contract/errors";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { passingDb } from "@/lib/core/kernel/request/passing";
import { failureOf } from "../failure";
import { errorReply, json } from "../http/reply";
import * as banks from "./banks";
import { type Handler, serve } from "./call";
import * as documents from "./documents";
import * as memories from "./memories";
import * as models from "./mental-models";

// The release of Hindsight whose wire format these routes follow.
const API_VERSION = "0.9.1";
const BANK = "/v1/default/banks/:bank_id";

const ROUTES: [method: string, path: string, handler: Handler][] = [
  ["GET", "/v1/default/banks", banks.listBanks],
  ["PUT", BANK, banks.putBank],
  ["DELETE", BANK, banks.deleteBank],
  ["GET", `${BANK}/profile`, banks.getProfile],
  ["POST", `${BANK}/memories`, memories.retain],
  ["POST", `${BANK}/memories/recall`, memories.recall],
  ["GET", `${BANK}/memories/list`, memories.listMemories],
  ["GET", `${BANK}/operations/:id`, memories.getOperation],
  ["GET", `${BANK}/documents`, documents.listDocuments],
  ["GET", `${BANK}/documents/:id`, documents.getDocument],
  ["PATCH", `${BANK}/documents/:id`, documents.retagDocument],
  ["DELETE", `${BANK}/documents/:id`, documents.deleteDocument],
  ["POST", `${BANK}/mental-models`, models.createModel],
  ["GET", `${BANK}/mental-models`, models.listModels],
  ["GET", `${BANK}/mental-models/:id`, models.getModel],
  ["PATCH", `${BANK}/mental-models/:id`, models.updateModel],
  ["DELETE", `${BANK}/mental-models/:id`, models.deleteModel],
  ["POST", `${BANK}/mental-models/:id/refresh`, models.refreshModel],
  ["POST", `${BANK}/mental-models/:id/clear`, models.clearModel],
];

function notSupported(http: Context): never {
  throw new CairnError(
    "not_supported",
    `${http.req.method} ${http.req.path.slice(0, 200)} is not supported. Cairn's docs/integrations.md lists the Hindsight routes that it serves.`,
  );
}

function hindsightError(error: CairnError): Response {
  // These clients would take a 202 for success.
  const status = error.details.schema ? 422 : error.code === "held_for_review" ? 409 : error.status;
  return errorReply(error, { ...error.toJSON(), detail: error.message }, status);
}

/** The part of Hindsight's API that Smithers and the published clients use. */
export function hindsightRoutes(cairn: Cairn): Hono {
  const app = new Hono();
  for (const [method, path, handler] of ROUTES) app.on(method, path, serve(cairn, handler));
  return app
    .get("/health", async () => {
      await passingDb(cairn).execute("select 1");
      return json({ status: "healthy" });
    })
    .get("/version", () =>
      json({
        api_version: API_VERSION,
        features: {
          observations: false,
          mcp: false,
          worker: false,
          bank_config_api: false,
          bank_llm_health: false,
          file_upload_api: false,
          document_export_api: false,
          document_import_api: false,
          audit_log: false,
          llm_trace: false,
          store_document_text: true,
        },
      }),
    )
    .all("/v1/*", notSupported)
    .onError((error, http) => hindsightError(failureOf(cairn, http, error)));
}
