import { z } from "zod";
import { BankRef } from "@/lib/contract/schemas/common";
import {
  ExportOptions,
  ImportOptions,
  ImportReport,
  LEAVES_OUT_HEADER,
  SENSITIVE_HEADER,
} from "@/lib/contract/schemas/transfer";

const TEXT = { schema: { type: "string" } };

const refusals = Object.fromEntries(
  [400, 401, 403, 404, 409, 413, 429, 503].map((status) => [
    status,
    { $ref: `#/components/responses/${status}` },
  ]),
);

function parameters(options: z.ZodObject): object[] {
  const { properties = {} } = z.toJSONSchema(options.extend({ bank: BankRef }), { io: "input" });
  return Object.entries(properties).map(([name, schema]) =>
    name === "bank" ? { name, in: "path", required: true, schema } : { name, in: "query", schema },
  );
}

// As an input, so that the schema lets a later release add fields.
const { $schema: _dialect, ...report } = z.toJSONSchema(ImportReport, { io: "input" });

/** The two routes whose bodies are files, and which therefore have no declaration to be described from. */
export const transferPaths: Record<string, Record<string, unknown>> = {
  "/api/v1/banks/{bank}/import": {
    post: {
      operationId: "importFile",
      tags: ["transfer"],
      summary: "Import a file, all or nothing. Its format is detected from its name and its contents.",
      "x-permission": "memory:write",
      parameters: parameters(ImportOptions),
      requestBody: {
        required: true,
        content: {
          "application/octet-stream": { schema: { type: "string", format: "binary", minLength: 1 } },
        },
      },
      responses: {
        200: {
          description:
            "The report. With `Accept: application/x-ndjson`: lines of `{progress}`, and last `{report}` or `{error, code}`.",
          content: { "application/json": { schema: report }, "application/x-ndjson": {} },
        },
        ...refusals,
        431: { description: "The address or the headers are too long." },
      },
    },
  },
  "/api/v1/banks/{bank}/export": {
    get: {
      operationId: "exportBank",
      tags: ["transfer"],
      summary: "Download a bank as one consistent snapshot.",
      "x-permission": "memory:read",
      parameters: parameters(ExportOptions),
      responses: {
        200: {
          description: "The file.",
          headers: {
            [LEAVES_OUT_HEADER]: { description: "What CSV and Markdown cannot hold, in words.", ...TEXT },
            [SENSITIVE_HEADER]: { description: "`false` when the key lacks `memory:sensitive`.", ...TEXT },
          },
          content: {
            "application/x-ndjson": {},
            "application/json": { schema: { type: "array", items: { type: "object" } } },
            "text/csv": TEXT,
            "text/markdown": TEXT,
          },
        },
        ...refusals,
        431: { description: "The address or the headers are too long." },
      },
    },
  },
};
