import { type Context, Hono } from "hono";
import { CairnError } from "@/lib/contract/errors";
import {
  ExportOptions,
  ImportOptions,
  LEAVES_OUT_HEADER,
  SENSITIVE_HEADER,
} from "@/lib/contract/schemas/transfer";
import { exportBank } from "@/lib/core/features/transfer/export-bank";
import { importFile } from "@/lib/core/features/transfer/import-file";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { chunksOf } from "../http/body";
import { callerOf } from "../http/caller";
import { readParameters } from "../http/parameters";
import { json } from "../http/reply";
import { type RunImport, replyWithProgress } from "./progress-reply";

export function transferRoutes(cairn: Cairn): Hono {
  return new Hono()
    .post("/api/v1/banks/:bank/import", (http) => serveImport(cairn, http, http.req.param("bank")))
    .get("/api/v1/banks/:bank/export", (http) => serveExport(cairn, http, http.req.param("bank")));
}

async function callerIn(cairn: Cairn, http: Context): Promise<Caller> {
  const caller = await callerOf(cairn, http.req.raw, "rest");
  return caller.credential.type === "account" ? { ...caller, surface: "dashboard" } : caller;
}

async function serveImport(cairn: Cairn, http: Context, bank: string): Promise<Response> {
  const caller = await callerIn(cairn, http);
  const options = readParameters(ImportOptions, new URL(http.req.url).searchParams);
  if (http.req.header("content-type")?.startsWith("multipart/")) {
    throw new CairnError(
      "invalid_input",
      "Send the file itself as the body, not a form: curl --data-binary @FILE.",
    );
  }
  const upload = {
    bytes: chunksOf(http),
    size: Number(http.req.header("content-length") ?? 0),
    signal: http.req.raw.signal,
  };
  const run: RunImport = (onProgress) =>
    importFile(cairn, caller, { ...options, bank }, { ...upload, onProgress });
  return http.req.header("accept")?.includes("application/x-ndjson")
    ? replyWithProgress(run)
    : json(await run());
}

async function serveExport(cairn: Cairn, http: Context, bank: string): Promise<Response> {
  const options = readParameters(ExportOptions, new URL(http.req.url).searchParams);
  const file = await exportBank(cairn, await callerIn(cairn, http), { ...options, bank });
  if (http.req.method === "HEAD" || http.req.raw.signal.aborted) await file.stream.cancel();
  const name = encodeURIComponent(file.name).replace(
    /['()*]/g,
    (char) => `%${char.charCodeAt(0).toString(16)}`,
  );
  return new Response(file.stream, {
    headers: {
      "content-type": file.mediaType,
      "content-length": String(file.size),
      "content-disposition": `attachment; filename*=UTF-8''${name}`,
      "cache-control": "no-store",
      [SENSITIVE_HEADER]: String(file.includesSensitive),
      ...(file.leavesOut && { [LEAVES_OUT_HEADER]: file.leavesOut }),
    },
  });
}
