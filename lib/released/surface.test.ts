import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { declarations } from "@/lib/contract";
import * as library from "@/lib/embedded";
import { packagePath } from "@/lib/package";
import * as sdk from "@/lib/sdk";
import * as ai from "@/lib/sdk/ai";
import { MAPPED_TOOLS } from "@/lib/web/mcp/mapped-tools";
import { openApiDocument } from "@/lib/web/rest/openapi";
import { breakingChanges } from "./promises";

const fixture = (name) => packagePath("lib", "released", "fixtures", name);
const read = (name) => JSON.parse(readFileSync(fixture(name), "utf8"));
const migrations = readdirSync(packagePath("drizzle")).filter((name) => name.endsWith(".sql"));
const hashOf = (name) =>
  createHash("sha256")
    .update(readFileSync(packagePath("drizzle", name), "utf8").replaceAll("\r", ""))
    .digest("hex");

const openApi = JSON.parse(JSON.stringify(openApiDocument()));
const names = [
  ...Object.entries({ sdk, ai, library, client: sdk.createClient({ url: "http://127.0.0.1" }) }).flatMap(
    ([owner, members]) => Object.keys(members).map((name) => `${owner} ${name}`),
  ),
  ...declarations.flatMap(([, { mcp }]) => (mcp ? [`tool ${mcp.tool}`] : [])),
  ...MAPPED_TOOLS.map(({ name }) => `tool ${name}`),
  ...migrations.map((name) => `migration ${name} ${hashOf(name)}`),
].sort();

if (process.env.RECORD_RELEASE) {
  writeFileSync(fixture("openapi.json"), JSON.stringify(openApi));
  writeFileSync(fixture("names.json"), JSON.stringify(names, null, 1));
}

/** Each has its upgrade step in CHANGELOG.md. */
const INTENDED_BREAKS = [];

test("the HTTP API breaks nothing that was released, but for what is listed", () => {
  expect(breakingChanges(read("openapi.json"), openApi).sort()).toEqual(INTENDED_BREAKS);
});

test("every released export, method and tool is still there, and no released migration was edited", () => {
  expect(read("names.json").filter((name) => !names.includes(name))).toEqual([]);
});

const body = (file) => file.paths["/api/v1/banks"].post.requestBody.content["application/json"].schema;

test.each([
  ["a removed route", true, (file) => delete file.paths["/api/v1/recall"]],
  ["a newly required field", true, (file) => body(file).required.push("public")],
  ["a tighter limit", true, (file) => Object.assign(body(file).properties.name, { maxLength: 5 })],
  ["a removed reply field", true, (file) => delete file.components.schemas.Memory.properties.tier],
  [
    "a reply field that may now be null",
    true,
    (file) => Object.assign(file.components.schemas.Memory.properties.key, { type: ["string", "null"] }),
  ],
  ["a looser limit", false, (file) => Object.assign(body(file).properties.name, { maxLength: 999 })],
  [
    "a new optional field",
    false,
    (file) => Object.assign(body(file).properties, { colour: { type: "string", maxLength: 9 } }),
  ],
])("%s is a break: %s", (_name, breaks, change) => {
  const changed = structuredClone(openApi);
  change(changed);
  expect(breakingChanges(openApi, changed).length > 0).toBe(breaks);
});
