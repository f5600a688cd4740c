import { randomUUID } from "node:crypto";
import { HindsightClient } from "@vectorize-io/hindsight-client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { freshAccount, serveApi, sharedCairn } from "@/lib/testing";
import { drainJobs } from "@/lib/testing/drain-jobs";

let api: Awaited<ReturnType<typeof serveApi>>;
beforeAll(async () => {
  api = await serveApi(await sharedCairn());
});
afterAll(() => api.close());

async function setUp() {
  const fixture = await freshAccount();
  const { token } = await fixture.newKey({ permissions: ["full"] });
  return { ...fixture, token, client: new HindsightClient({ baseUrl: api.url, apiKey: token }) };
}

test.each(["plain", "a/b%2Fc 100%", randomUUID()])(
  "the bank %j keeps a document, replaces it and deletes it",
  async (bank) => {
    const { client } = await setUp();
    const documentId = "doc/1%";
    await client.retain(bank, "Ada lives in Oslo", {
      documentId,
      context: "profile",
      metadata: { by: "me" },
      tags: ["t"],
      timestamp: "2024-05-01T10:00:00",
    });
    expect((await client.recall(bank, "Where does Ada live?")).results).toMatchObject([
      {
        text: "Ada lives in Oslo",
        type: "world",
        context: "profile",
        document_id: documentId,
        tags: ["t"],
        metadata: { by: "me" },
        mentioned_at: "2024-05-01T10:00:00.000Z",
      },
    ]);

    await client.retain(bank, "And has a cat", { documentId, updateMode: "append" });
    expect(await client.getDocument(bank, documentId)).toMatchObject({
      bank_id: bank,
      original_text: "Ada lives in Oslo\nAnd has a cat",
      memory_unit_count: 2,
    });
    await client.retain(bank, "Ada lives in Lima", { documentId });
    await client.updateDocument(bank, documentId, { tags: ["new"] });
    expect(await client.listMemories(bank)).toMatchObject({
      total: 1,
      items: [{ text: "Ada lives in Lima", tags: ["new"] }],
    });
    expect(await client.listDocuments(bank)).toMatchObject({
      total: 1,
      items: [{ id: documentId, text_length: 17 }],
    });

    await client.deleteDocument(bank, documentId);
    expect(await client.getDocument(bank, documentId)).toBeNull();
    expect((await client.recall(bank, "Ada")).results).toEqual([]);
  },
);

test("concurrent appends all survive, and lists of objects merge", async () => {
  const { client } = await setUp();
  const append = (n) =>
    client.retain("b", JSON.stringify([{ n }]), { documentId: "chat", updateMode: "append" });
  await Promise.all([0, 1, 2, 3, 4, 5].map(append));
  const messages = JSON.parse((await client.getDocument("b", "chat"))!.original_text);
  expect(messages.map(({ n }) => n).sort()).toEqual([0, 1, 2, 3, 4, 5]);
});

test("each tag mode and group selects what Hindsight's does", async () => {
  const { client } = await setUp();
  await client.retainBatch(
    "b",
    ["", "a", "ab", "b"].map((tags) => ({ content: `tea ${tags || "none"}`, tags: [...tags] })),
  );
  const found = async (options) =>
    (await client.recall("b", "tea", options)).results
      .map(({ text }) => text.slice(4))
      .sort()
      .join(" ");

  expect(await found({ tags: ["a"] })).toBe("a ab none");
  expect(await found({ tags: ["a", "b"], tagsMatch: "all" })).toBe("ab none");
  expect(await found({ tags: ["a", "b"], tagsMatch: "any_strict" })).toBe("a ab b");
  expect(await found({ tags: ["a", "b"], tagsMatch: "all_strict" })).toBe("ab");
  expect(await found({ tags: ["a"], tagsMatch: "exact" })).toBe("a");
  expect(await found({ tags: [], tagsMatch: "exact" })).toBe("none");
  expect(
    await found({
      tagGroups: [
        { or: [{ tags: ["a"] }, { tags: ["b"] }] },
        { not: { tags: ["a", "b"], match: "all_strict" } },
      ],
    }),
  ).toBe("a b");
  expect(await found({ tagGroups: [{ tags: [] }] })).toBe("");
  await expect(found({ tags: ["a"], tagGroups: [{ tags: ["a"] }] })).rejects.toMatchObject({
    statusCode: 422,
  });
});

test("a long text is cut to the part that matches", async () => {
  const { client } = await setUp();
  await client.retain("b", `${"All checks passed.\n".repeat(700)}Then ERR_CONN_RESET ended the run.`);
  const [{ text }] = (await client.recall("b", "ERR_CONN_RESET", { maxTokens: 120 })).results;
  expect(text).toContain("ERR_CONN_RESET");
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(120);
});

test("a mental model is empty until it is written from its query", async () => {
  const { client, cairn, token } = await setUp();
  await client.retain("b", "Deploys happen on Tuesdays");
  const { operation_id } = await client.createMentalModel("b", "Deploys", "When do deploys happen?", {
    id: "deploys",
  });
  const status = async () =>
    (await api.request("GET", `/v1/default/banks/b/operations/${operation_id}`, { token })).body.status;
  expect([(await client.getMentalModel("b", "deploys")).content, await status()]).toEqual(["", "pending"]);

  await drainJobs(cairn);
  expect(await status()).toBe("completed");
  expect(await client.updateMentalModel("b", "deploys", { name: "Releases" })).toMatchObject({
    name: "Releases",
    source_query: "When do deploys happen?",
    content: expect.stringContaining("Tuesdays"),
  });
  expect((await client.clearMentalModel("b", "deploys")).content).toBe("");
  expect((await client.refreshMentalModel("b", "deploys")).status).toBe("queued");
  await client.deleteMentalModel("b", "deploys");
  expect((await client.listMentalModels("b")).items).toEqual([]);
  await expect(client.getMentalModel("b", "deploys")).rejects.toMatchObject({ statusCode: 404 });
});

test("an async retain with the caller's operation id is made once", async () => {
  const { client, token } = await setUp();
  const operation_id = randomUUID();
  const send = (content) =>
    api.request("POST", "/v1/default/banks/b/memories", {
      token,
      body: { items: [{ content }], async: true, operation_id },
    });
  expect([
    (await send("one")).body.operation_id,
    (await send("one")).status,
    (await send("two")).status,
  ]).toEqual([operation_id, 200, 409]);
  expect((await client.listMemories("b")).total).toBe(1);
});

test("profiles, missing banks, bad input and routes that are not served", async () => {
  const { client, token } = await setUp();
  expect((await client.recall("nowhere", "anything")).results).toEqual([]);
  await expect(client.getBankProfile("nowhere")).rejects.toMatchObject({ statusCode: 404 });

  await client.createBank("b", { reflectMission: "Help Ada", dispositionEmpathy: 5 });
  expect(await client.getBankProfile("b")).toEqual({
    bank_id: "b",
    name: "b",
    mission: "Help Ada",
    disposition: { skepticism: 3, literalism: 3, empathy: 5 },
  });
  await expect(client.retain("b", " ")).rejects.toMatchObject({ statusCode: 422 });
  await expect(client.retain("b", "x", { updateMode: "append" })).rejects.toMatchObject({ statusCode: 400 });
  await expect(client.reflect("b", "why?")).rejects.toThrow(/not supported/);
  await expect(
    new HindsightClient({ baseUrl: api.url, apiKey: "wrong" }).recall("b", "x"),
  ).rejects.toMatchObject({ statusCode: 401 });

  await client.deleteBank("b");
  expect((await api.request("GET", "/v1/default/banks", { token })).body).toMatchObject({
    banks: [],
    total: 0,
  });
});
