import { afterAll, expect, onTestFinished, test } from "vitest";
import { isMistyped } from "@/lib/core/kernel/text/mistyped-name";
import { createTaskMemory } from "@/lib/sdk";
import { freshAccount, freshBank, serveApi, sharedCairn } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { mcpClient } from "@/lib/testing/mcp";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { hasPgvector } from "@/lib/testing/topic-model";

const api = await serveApi(await sharedCairn());
afterAll(api.close);

async function connected(address: string, name = "shop") {
  const fixture = await freshBank({ name });
  const { token } = await fixture.newKey({ protect_history: true });
  const connect = (path: string) => mcpClient(`${api.url}/api/mcp${path}`, token);
  return { ...fixture, token, connect, mcp: await connect(address) };
}
const texts = ({ memories }) => memories.map(({ text }) => text);

test("the core set is at most six tools in 6,000 bytes at every address, and the plain address keeps them all", async () => {
  const { connect, mcp, token } = await connected("");
  for (const address of ["?", "/shop?", "/manage?", "?user=ada&session=s1&", "/user-ada?"]) {
    const { tools } = await (await connect(`${address}tools=core`)).client.listTools();
    expect(tools.length, address).toBeLessThanOrEqual(6);
    expect(Buffer.byteLength(JSON.stringify({ tools })), address).toBeLessThan(6_000);
    expect(tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["recall", "remember", "delete_memory"]),
    );
  }
  expect((await mcp.toolNames()).length).toBeGreaterThan(25);
  const body = { jsonrpc: "2.0", id: 1, method: "tools/list" };
  expect((await api.request("POST", "/api/mcp?tools=few", { token, body })).body.error.message).toMatch(
    /core or full/,
  );
});

test("the core tools recall, remember, correct and forget", async () => {
  const { mcp, connect } = await connected("/shop?tools=core");
  const recalled = async () => texts(await mcp.call("recall", { query: "do we use npm or pnpm" }));
  const npm = await mcp.call("remember", { content: "We use npm" });
  await mcp.call("remember", { content: "We use pnpm", replaces: [npm.key] });
  expect(await recalled()).toEqual(["We use pnpm"]);

  const { key } = await mcp.call("remember", { content: "The safe is behind the clock" });
  expect(await mcp.call("delete_memory", { key })).toEqual({ success: true, archived: true });
  expect(texts(await mcp.call("recall", { query: "safe behind the clock" }))).toEqual([]);
  await expect(mcp.call("delete_memory", { key: "typo" })).rejects.toThrow(/nothing was forgotten/);
  await expect(mcp.call("write_memory", { key: "a", value: 1 })).rejects.toThrow(/no tool/);

  const ofUser = await connect("?user=ada&tools=core");
  await ofUser.call("memory", { op: "record", scope: "user", content: "Prefers tea" });
  expect(await ofUser.call("load_context")).toEqual({ block: expect.stringContaining("Prefers tea") });
});

test("the opening context shows the text of what was remembered, and the primers", async () => {
  const { mcp, connect, owner, bank } = await connected("/project-shop", "project-shop");
  await owner.putPrimer({ bank, key: "rules", content: "Never deploy on Fridays." });
  const lessons = Array.from({ length: 20 }, (_, n) => `Service ${n} listens on port ${8000 + n}`);
  for (const content of lessons) await mcp.call("remember", { content });

  await mcp.client.listTools();
  const expected = ["Never deploy on Fridays.", ...lessons.toReversed()];
  expect((await mcp.call("get_memory_context")).tiers.contextual.map(({ summary }) => summary)).toEqual(
    expected,
  );
  expect((await mcp.call("get_memory_tree")).tree.map(({ summary }) => summary).sort()).toEqual(
    expected.toSorted(),
  );

  await mcp.call("remember", { content: "Only on the branch", tags: ["branch:next"] });
  const opening = await (await connect("/project-shop?tools=core")).call("get_memory_context");
  expect([opening.primers[0].text, ...texts(opening)]).toEqual(expected);
  expect(
    texts(await (await connect("/project-shop?tools=core&branch=next")).call("get_memory_context"))[0],
  ).toBe("Only on the branch");
});

test("results fit what clients pass on, say that there is more, and lose nothing when paged", async () => {
  const { mcp, connect, owner, bank } = await connected("/shop");
  const note = (n) => `Note ${n} on the harbour. `.padEnd(260, "Ferries leave at dawn. ");
  await owner.writeMemories({ bank, memories: Array.from({ length: 200 }, (_, n) => ({ value: note(n) })) });
  const sizeOf = ({ content }) => content.map(({ text }) => text).join("").length;

  const first = await mcp.attempt("search_memory");
  expect(sizeOf(first)).toBeLessThan(40_000);
  const entries = JSON.parse(first.content[0].text);
  expect(entries[0]).toMatchObject({ playbook_id: bank, history_id: null, value: note(199) });
  expect(entries.at(-1).notice).toMatch(new RegExp(`more entries.*offset ${entries.length}\\b`));
  expect((await mcp.call("search_memory", { offset: entries.length }))[0].value).toBe(
    note(199 - entries.length),
  );

  const { id: thread_id } = await owner.createThread({ bank });
  const messages = Array.from({ length: 100 }, (_, n) => ({ role: "user", content: note(n) }));
  await owner.saveMessages({ bank, thread_id, messages });
  const page = await mcp.call("read_thread", { thread_id });
  const rest = await mcp.call("read_thread", { thread_id, cursor: page.next_cursor });
  expect([page.messages.length < 100, page.messages.length + rest.messages.length]).toEqual([true, 100]);

  const core = await connect("/shop?tools=core");
  const capped = await core.attempt("recall", { query: "ferries harbuor", max_tokens: 600 });
  expect([capped.structuredContent.notice, sizeOf(capped) <= 600]).toEqual([
    expect.stringContaining("harbuor"),
    true,
  ]);
  const long = 'A "long" text 会议.\n'.repeat(1_000);
  await owner.putMemory({ bank, key: "long", value: long });
  for (const [name, args] of [
    ["recall", { query: "ferries harbour" }],
    ["get_memory_context"],
    ["read_memory", { key: "long" }],
  ]) {
    const result = await core.attempt(name, args);
    const { memories = [result.structuredContent] } = result.structuredContent;
    expect(sizeOf(result), name).toBeLessThan(12_000);
    expect(texts({ memories }).join("").length, name).toBeGreaterThan(sizeOf(result) / 2);
  }
  let read = { text: "", more: "offset 0" };
  while (read.more) {
    const next = await core.call("read_memory", { key: "long", offset: /\d+/.exec(read.more)[0] });
    read = { text: read.text + next.text, more: next.more };
  }
  expect(read.text).toBe(long);
});

test.runIf(await hasPgvector())(
  "a recall that skipped the model, and a held write, say so in their data",
  async () => {
    const models = await startMockModels();
    const cairn = await openTestCairn({ env: { CAIRN_EMBEDDINGS: models.url } });
    const own = await serveApi(cairn);
    onTestFinished(() =>
      own
        .close()
        .then(() => cairn.close())
        .then(models.close),
    );
    const { owner, bank, newKey } = await freshBank({ cairn });
    await owner.writeMemories({
      bank,
      memories: [{ value: "We deploy on Tuesdays" }, { value: "We deploy by hand" }],
    });
    await drainJobs(cairn);
    models.intercept = () => ({ status: 400 });
    const { token } = await newKey({ permissions: ["memory:read", "memory:propose"] });

    for (const tools of ["core", "full"]) {
      const mcp = await mcpClient(`${own.url}/api/mcp/${bank}?tools=${tools}`, token);
      await mcp.client.listTools();
      for (const [name, args, notice] of [
        ["recall", { query: "when do we deploy" }, /was skipped/],
        ["remember", { content: "Maybe" }, /review inbox/],
      ]) {
        const { content, structuredContent } = await mcp.attempt(name, args);
        expect(structuredContent.notice).toMatch(notice);
        expect(content.map(({ text }) => JSON.parse(text))).toEqual([structuredContent]);
      }
    }
  },
);

test("a mistyped bank is an error that names the near one, and makes no bank", async () => {
  const { mcp, connect, owner, account, newKey } = await connected("");
  const names = async () => (await owner.listBanks()).banks.map(({ name }) => name);
  for (const [client, name, args] of [
    [mcp, "remember", { bank: "shpo", content: "Lost" }],
    [mcp, "recall", { bank: "shpo", query: "anything" }],
    [mcp, "write_memory", { bank: "Shop", key: "a", value: 1 }],
    [mcp, "search_memory", { bank: "shops" }],
    [await connect("/shpo?tools=core"), "remember", { content: "Lost" }],
  ])
    await expect(client.call(name, args)).rejects.toThrow(/Did you mean "shop"/);
  expect(await names()).toEqual(["shop"]);

  const meant = ["garden", "project-a", "project-b", "run-1", "run-2", "ship", "user-ada", "user-adam"];
  for (const bank of meant) await mcp.call("remember", { bank, content: "Kept" });
  expect(await names()).toEqual([...meant, "shop"].sort());

  // A program's first write still makes any bank, and it is told.
  await expect(owner.getBank({ bank: "shpo" })).rejects.toThrow(/Did you mean "shop"/);
  expect((await owner.recall({ banks: ["shpo"], query: "x" })).warnings[0]).toMatch(/"shop"/);
  expect((await owner.putMemory({ bank: "shpo", key: "a", value: 1 })).warnings[0]).toMatch(
    /new bank.*"shop"/,
  );

  const limited = await newKey({ banks: ["garden"] });
  await expect(limited.agent.getBank({ bank: "shopp" })).rejects.not.toThrow(/"shop"/);
  const neighbour = await freshAccount();
  const { id } = await neighbour.owner.createBank({ name: "recipes", public: true });
  expect(await mcp.call("recall", { bank: "recpies", query: "x" })).toMatchObject({ memories: [] });
  await neighbour.owner.shareBank({ bank: id, email: account.email, role: "writer" });
  await expect(mcp.call("remember", { bank: "recipes", content: "Soup" })).rejects.toThrow(id);
});

test.each([
  [
    "project-shpo project-shop my_notes my-notes note notes biling billing kubernets kubernetes shopp shop",
    true,
  ],
  ["team-anna team-anne agent-ada agent-adam v1.10 v11.0 prod prof app api web-eu web-us test text", false],
])("in each pair of %s, the first is a slip: %s", (pairs, isSlip) => {
  for (const [, typed, meant] of pairs.matchAll(/(\S+) (\S+)/g))
    expect(isMistyped(typed, meant), typed).toBe(isSlip);
});

test("a topic tag is saved and filters a recall, while a scope's tools stay strict", async () => {
  const { mcp, owner } = await connected("/project-shop", "project-shop");
  await mcp.call("remember", { content: "Run the suite with vitest", tags: ["testing", "scope:ci", ""] });
  await mcp.call("remember", { content: "Run the deploy by hand" });
  expect(texts(await mcp.call("recall", { query: "run", tags: ["testing"] }))).toEqual([
    "Run the suite with vitest",
  ]);
  expect(texts(await mcp.call("recall", { query: "run the suite with vitest" }))[0]).toMatch(/vitest/);

  const scope = createTaskMemory({ client: owner }).scope({ bank: "project-shop" });
  const task = { runId: "run", nodeId: "node" };
  await expect(scope.tools(task).remember.execute({ content: "x", tags: ["testing"] })).rejects.toThrow(
    /not allowed/,
  );
  await expect(
    scope
      .scope({ tags: ["testing"] })
      .tools(task)
      .remember.execute({ content: "x" }),
  ).rejects.toThrow(/not allowed/);
});
