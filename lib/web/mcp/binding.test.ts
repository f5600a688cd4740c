import { afterAll, expect, test } from "vitest";
import { freshAccount, freshBank, serveApi } from "@/lib/testing";
import { mcpClient } from "@/lib/testing/mcp";

const { cairn, account, owner, newKey } = await freshBank();
const api = await serveApi(cairn);
afterAll(api.close);
const { token } = await newKey();
const connect = (address: string) => mcpClient(`${api.url}/api/mcp${address}`, token);

const SECRET = "Zebra Lane";
const record = (user, session, scope, content) =>
  owner.callMemoryTool({ user, session, op: "record", scope, key: "address", content });
const sessionBank = async (user, session) => (await owner.putSession({ user, session })).bank_id;

const own = await sessionBank("ada", "s1");
const sessions = [await sessionBank("ada", "s2"), await sessionBank("bob", "s1")];
await record("ada", "s1", "user", "Her address is 1 Elm Road");
await record("ada", "s1", "context", "The parcel's address is 2 Oak Road");
const hidden = [
  await record("ada", "s2", "context", `The address is 3 ${SECRET}`),
  await record("bob", "s1", "user", `His address is 4 ${SECRET}`),
  await record("bob", "s1", "context", `The address is 5 ${SECRET}`),
];
await owner.putMemory({ bank: "notes", key: "office", value: "The office's address is 6 Ash Road" });

// Another account's Ada is someone else, whether her bank is shared or public.
const neighbour = await freshAccount();
const foreign: string[] = [];
for (const name of ["user-ada", "user-eve"]) {
  const { id } = await neighbour.owner.createBank({ name, public: name === "user-eve" });
  await neighbour.owner.putMemory({ bank: id, key: "address", value: `The address is 7 ${SECRET}` });
  foreign.push(id);
}
await neighbour.owner.shareBank({ bank: "user-ada", email: account.email, role: "writer" });

const bob = (await owner.getUser({ user: "bob" })).bank_id;
const elsewhere = [bob, ...sessions, ...foreign];
const references = [...elsewhere, "user-bob", "user-new", ...sessions.map((id) => `session-${id}`)];

function sample(schema, name = "") {
  if (schema.anyOf) return sample(schema.anyOf[0], name);
  if (schema.enum) return schema.enum[0];
  if (schema.type === "array") return [sample(schema.items)];
  if (schema.format === "uuid" || name === "claim_id") return hidden[0]!.id;
  if (schema.type !== "object") return "address";
  const fields = (schema.required ?? []).map((field) => [field, sample(schema.properties[field], field)]);
  return Object.fromEntries(fields);
}

test("no tool or resource reaches another user or session, by name or by id", async () => {
  const state = () => Promise.all(elsewhere.map((bank) => owner.searchEntries({ bank, scope: "all" })));
  const before = await state();
  const mcp = await connect("?user=ada&session=s1");
  const { tools } = await mcp.client.listTools();

  const withBank = tools.filter(({ inputSchema }) => inputSchema.properties.bank);
  for (const { name, inputSchema } of withBank) {
    for (const bank of references) {
      await expect(mcp.call(name, { ...sample(inputSchema), bank }), `${name} on ${bank}`).rejects.toThrow(
        /No bank .* is within your reach/,
      );
    }
  }
  const rest = tools.filter((tool) => !withBank.includes(tool)).map(({ name }) => name);
  expect(rest.sort()).toEqual(["list_banks", "load_context", "memory"]);
  expect((await mcp.call("list_banks")).banks.map(({ name }) => name)).toEqual(["notes", "user-ada"]);
  expect(JSON.stringify(await mcp.call("load_context"))).not.toContain(SECRET);
  await expect(mcp.call("load_context", { user: "bob" })).rejects.toThrow(/no argument/);
  for (const { id, scope } of hidden)
    await expect(mcp.call("memory", { op: "forget", scope, id })).rejects.toThrow(/no fact/);

  expect((await mcp.client.listResources()).resources.map(({ name }) => name)).toEqual(["notes", "user-ada"]);
  for (const bank of references)
    await expect(mcp.client.readResource({ uri: `playbook://${bank}/memory` })).rejects.toThrow(/not found/i);
  expect(await state()).toEqual(before);
  // One Ada is the neighbour's, who is shared.
  expect((await owner.listUsers()).users.map(({ user }) => user)).toEqual(["ada", "ada", "bob"]);
});

test.each([
  ["?user=ada&session=s1", ["1 Elm", "2 Oak", "6 Ash"]],
  ["?user=ada", ["1 Elm", "6 Ash"]],
  ["?session=s1", ["6 Ash"]],
  ["?user=", ["6 Ash"]],
  ["", ["6 Ash"]],
])("on /api/mcp%s, a recall that names no bank finds %j", async (address, found) => {
  const { memories } = await (await connect(address)).call("recall", { query: "address" });
  expect(memories.map(({ text }) => /\d \w+/.exec(text)?.[0]).sort()).toEqual(found);
});

test("the bound user's bank is the default, and their session's is within reach", async () => {
  const mcp = await connect("?user=ada&session=s1");
  expect(await mcp.call("remember", { content: "Likes tea" })).toMatchObject({ banks: ["user-ada"] });
  expect((await mcp.call("read_memory", { bank: own, key: "address" })).value).toContain("2 Oak");
});

test("a binding also holds against the address's bank and on the manage route", async () => {
  const read = async (address, args = {}) => (await connect(address)).call("search_memory", args);
  await expect(read("/user-bob?user=ada")).rejects.toThrow(/within your reach/);
  await expect(read(`/${bob}?user=ada`)).rejects.toThrow();
  await expect(read("/manage?user=ada", { playbook_id: bob })).rejects.toThrow(/within your reach/);
  expect(JSON.stringify(await read(`/${bob}`))).toContain(SECRET);
});
