import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { freshAccount, manualClock, serveApi } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { createClient } from "./client";
import {
  createMemoryStore,
  formatNamespace,
  parseNamespace,
  Summarizer,
  TokenLimiter,
  TtlGarbageCollector,
} from "./store";

const clock = manualClock();
const ns = { kind: "workflow", id: "a:b/%c" } as const;
let cairn;
let api;

beforeAll(async () => {
  cairn = await openTestCairn({ clock });
  api = await serveApi(cairn);
});
afterAll(async () => {
  await api.close();
  await cairn.close();
});

async function freshStore() {
  const { token } = await (await freshAccount({ cairn })).newKey();
  return createMemoryStore(createClient({ url: api.url, apiKey: token }));
}

async function threadOf(store, ...contents) {
  const { threadId } = await store.createThread(ns);
  for (const [index, content] of contents.entries()) {
    await store.saveMessage({
      id: `m${99 - index}`,
      threadId,
      role: "user",
      contentJson: JSON.stringify(content),
    });
  }
  return {
    threadId,
    read: async () => (await store.listMessages(threadId)).map(({ contentJson }) => JSON.parse(contentJson)),
  };
}

test("a namespace survives its text form", () => {
  expect(formatNamespace(ns)).toBe("workflow:a%3Ab/%25c");
  for (const id of [ns.id, "%3A", "%253A", ""])
    expect(parseNamespace(formatNamespace({ ...ns, id }))).toEqual({ ...ns, id });
  expect(parseNamespace("team:x")).toEqual({ kind: "global", id: "team:x" });
});

describe("facts", () => {
  test("the four kinds stay apart, hold any JSON and are listed by namespace, then key", async () => {
    const store = await freshStore();
    await store.setFact("workflow:x", "k", null);
    await store.setFact("user:x", "k", "42");
    await store.setFact("global:x", "k", [1]);
    await store.setFact("agent:x", "z", { a: 1 }, undefined, { runId: "r1", iteration: 0 });
    await store.setFact("agent:x", "k", false);
    expect(
      (await store.listAllFacts()).map(({ namespace, key, valueJson }) => `${namespace} ${key} ${valueJson}`),
    ).toEqual([
      "agent:x k false",
      'agent:x z {"a":1}',
      "global:x k [1]",
      'user:x k "42"',
      "workflow:x k null",
    ]);
    expect(await store.getFact("agent:x", "z")).toMatchObject({ runId: "r1", iteration: 0, ttlMs: null });
    await store.deleteFact("agent:x", "z");
    await store.deleteFact("agent:never", "z");
    expect(await store.listFacts("agent:x")).toHaveLength(1);
    expect(await store.listFacts("agent:never")).toEqual([]);
    expect(await (await freshStore()).listAllFacts()).toEqual([]);
  });

  test("a fact is invisible from the instant that it expires, and a write restarts or clears its TTL", async () => {
    const store = await freshStore();
    for (const key of ["short", "restarted", "cleared"]) await store.setFact(ns, key, 1, 1_000);
    const { createdAtMs } = await store.getFact(ns, "restarted");
    clock.advance(999);
    await store.setFact(ns, "restarted", 1, 1_000);
    await store.setFact(ns, "cleared", 1);
    expect(await store.getFact(ns, "short")).toMatchObject({ ttlMs: 1_000 });
    clock.advance(1);
    expect(await store.getFact(ns, "short")).toBeUndefined();
    expect(await store.listFacts(ns)).toMatchObject([
      { key: "cleared", ttlMs: null },
      { key: "restarted", createdAtMs, ttlMs: 1_000 },
    ]);
    expect(await store.deleteExpiredFacts()).toBe(1);
    clock.advance(1_000);
    await TtlGarbageCollector().process(store);
    expect(await store.deleteExpiredFacts()).toBe(0);
    expect(await store.listAllFacts()).toHaveLength(1);
  });
});

describe("threads", () => {
  test("messages of one millisecond keep their order, and an upsert keeps its place and time", async () => {
    const store = await freshStore();
    const { threadId, read } = await threadOf(store, "one", { z: 1, a: 2 }, "three");
    const [first] = await store.listMessages(threadId, 1);
    clock.advance(5);
    await store.saveMessage({ ...first, contentJson: '"uno"', createdAtMs: undefined });
    await store.saveMessage({
      id: "early",
      threadId,
      role: "system",
      contentJson: "0",
      createdAtMs: first.createdAtMs - 1,
    });
    expect(JSON.stringify(await read())).toBe('[0,"uno",{"z":1,"a":2},"three"]');
    expect((await store.listMessages(threadId))[1].createdAtMs).toBe(first.createdAtMs);
    expect(await store.listMessages(threadId, 0)).toEqual([]);
    await expect(store.listMessages(threadId, -1)).rejects.toMatchObject({ code: "invalid_input" });
  });

  test("positions have no gap under concurrent writers, nor after a delete", async () => {
    const store = await freshStore();
    const { threadId } = await threadOf(store);
    const other = await threadOf(store, "elsewhere");
    await Promise.all(
      Array.from({ length: 30 }, (_, id) =>
        store.saveMessage({ id: `${id}`, threadId, role: "user", contentJson: "1" }),
      ),
    );
    const positions = async () => (await store.listMessages(threadId)).map(({ position }) => position);
    expect(await positions()).toEqual(Array.from({ length: 30 }, (_, index) => index + 1));
    expect(await store.deleteMessages(threadId, ["3", "17", "m99"])).toBe(2);
    expect(await positions()).toEqual(Array.from({ length: 28 }, (_, index) => index + 1));
    expect(await (await freshStore()).getThread(threadId)).toBeUndefined();

    await store.deleteThread(threadId);
    expect(await store.countMessages(threadId)).toBe(0);
    expect(await store.listThreads()).toMatchObject([
      { threadId: other.threadId, namespace: formatNamespace(ns) },
    ]);
  });
});

describe("notes", () => {
  test("only an accepted note hides what it supersedes, even when it is itself superseded", async () => {
    const store = await freshStore();
    const current = async (filter?) => (await store.listNotes(ns, filter)).map(({ id }) => id);
    await store.saveNote({ namespace: ns, id: "a", body: "first" });
    await store.saveNote({ namespace: ns, id: "b", body: "second", status: "pending", supersedes: ["a"] });
    expect(await current()).toEqual(["a"]);
    await store.setNoteStatus("b", "accepted");
    expect(await current()).toEqual(["b"]);
    await store.saveNote({ namespace: ns, id: "c", body: "third", supersedes: ["b"] });
    expect(await current()).toEqual(["c"]);
    await store.setNoteStatus("b", "rejected");
    expect(await current()).toEqual(["a", "c"]);
    expect(await current({ status: "any", includeSuperseded: true })).toEqual(["a", "b", "c"]);
    expect(await store.getNote("b")).toMatchObject({
      status: "rejected",
      statusChangedAtMs: clock().getTime(),
      supersedes: ["a"],
    });
    await expect(store.setNoteStatus("nope", "accepted")).rejects.toMatchObject({ code: "not_found" });
  });

  test("a known id changes nothing, and an unknown target saves nothing", async () => {
    const store = await freshStore();
    const saved = await store.saveNote({
      namespace: ns,
      body: "first",
      kind: "lesson",
      author: "me",
      provenance: { nodeId: "n" },
    });
    expect(await store.saveNote({ namespace: "agent:other", id: saved.id, body: "second" })).toEqual(saved);
    await expect(store.saveNote({ namespace: ns, body: "x", supersedes: ["nope"] })).rejects.toMatchObject({
      code: "not_found",
    });
    expect(await store.listNotes(ns, { kind: "lesson" })).toEqual([saved]);
    expect(await store.listNotes(ns, { status: "any" })).toHaveLength(1);
  });

  test("search needs every word, takes them literally and filters before it cuts", async () => {
    const store = await freshStore();
    for (let index = 0; index < 8; index++)
      await store.saveNote({ namespace: ns, body: "retry retry retry", status: "rejected" });
    await store.saveNote({ namespace: ns, id: "long", body: `retry ${"and so on ".repeat(50)} at 100%` });
    await store.saveNote({ namespace: "workflow:other", id: "short", body: "Retry the retry" });
    await store.saveNote({ namespace: "agent:x", body: "retry" });
    const found = async (...args) => (await store.searchNotes("workflow", ...args)).map(({ id }) => id);
    expect(await found("retry")).toEqual(["short", "long"]);
    expect(await found("retry", 1, { namespace: ns })).toEqual(["long"]);
    expect(await found("RETRY 100%")).toEqual(["long"]);
    for (const query of [" ", "r_try", "retry OR x", "note"]) expect(await found(query)).toEqual([]);
  });
});

describe("processors", () => {
  test("the token limiter drops the oldest messages until the rest fit", async () => {
    const store = await freshStore();
    const { read } = await threadOf(store, "aaaaaa", "bbbbbb", "cccccc");
    await TokenLimiter(4).process(store);
    expect(await read()).toEqual(["bbbbbb", "cccccc"]);
    await TokenLimiter(0).process(store);
    expect(await read()).toEqual([]);
    expect(() => TokenLimiter(Number.POSITIVE_INFINITY)).toThrow(/finite/);
  });

  test("the token limiter keeps a summary, which is the only copy of what it replaced", async () => {
    const store = await freshStore();
    const { read } = await threadOf(store, "one", "two", "aaaaaa", "bbbbbb");
    await Summarizer({ run: () => "counted" }).process(store);
    await TokenLimiter(11).process(store);
    expect(await read()).toEqual([{ type: "summary", text: "counted" }, "bbbbbb"]);
    await TokenLimiter(2).process(store);
    expect(await read()).toEqual([{ type: "summary", text: "counted" }, "bbbbbb"]);
  });

  test("the summarizer keeps the newest two, runs once, and loses nothing when the agent fails", async () => {
    const store = await freshStore();
    const { read } = await threadOf(store, "one", "two", "three", "four");
    await expect(Summarizer({ run: () => Promise.reject(new Error("down")) }).process(store)).rejects.toThrow(
      "down",
    );
    await expect(Summarizer({ run: () => "" }).process(store)).rejects.toThrow("empty");
    expect(await read()).toHaveLength(4);

    const prompts = [];
    const summarizer = Summarizer({ run: (prompt) => prompts.push(prompt) && { output: "counted" } });
    await summarizer.process(store);
    await summarizer.process(store);
    expect(prompts).toEqual([expect.stringMatching(/user: one\nuser: two$/)]);
    expect(await read()).toEqual([{ type: "summary", text: "counted" }, "three", "four"]);
  });
});
