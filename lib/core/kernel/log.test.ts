import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { freshBank, sharedCairn } from "@/lib/testing";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { createLog } from "./log";
import { serviceEmbedder } from "./models/service-embedder";

function logged(err: unknown): string {
  let line = "";
  createLog("info", { write: (text) => (line += text) }).error({ err }, "failed");
  return line;
}

test("a failed query is logged with its code and without its values", async () => {
  const { db } = (await sharedCairn()).database;
  const secret = "private\n    at the clinic";
  const err = await db.execute(sql`select ${secret}::int`).catch((error) => error);
  const line = logged(err);
  expect(JSON.parse(line)).toMatchObject({
    level: "error",
    msg: "failed",
    err: { cause: { code: "22P02" } },
  });
  expect(line).not.toMatch(/private|clinic/);
});

test("a model service's refusal is logged with its status, and without what it repeats", async () => {
  const mock = await startMockModels();
  onTestFinished(mock.close);
  mock.intercept = ({ authorization, body }) => ({
    status: 401,
    body: { error: { message: `${authorization} may not embed ${body.input}` } },
  });
  const embed = serviceEmbedder({ url: mock.url, model: "m", apiKey: "sk-hunter2" }, 1);

  const line = logged(await embed(["at the clinic"], { retries: 0 }).catch((error) => error));
  expect(JSON.parse(line).err.message).toMatch(/service answered 401/);
  expect(line).not.toMatch(/hunter2|clinic/);
});

test("a refusal that ends a job is logged by its code, without the memory's key", async () => {
  const { owner, bank } = await freshBank();
  const line = logged(await owner.getMemoryByKey({ bank, key: "clinic visit" }).catch((error) => error));
  expect(JSON.parse(line).err).toMatchObject({ type: "CairnError", code: "not_found" });
  expect(line).not.toContain("clinic");
});
