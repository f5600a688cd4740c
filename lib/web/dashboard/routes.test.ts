import { afterAll, beforeAll, expect, test } from "vitest";
import { READ_PATH, UPDATES_PATH } from "@/lib/contract/updates";
import { sessionSecret } from "@/lib/core/features/accounts/session-secret";
import { BATCHES_KEPT, noticeLogOf } from "@/lib/core/kernel/notices/log";
import { freshAccount, freshBank, otherProcess, serveApi, sharedCairn } from "@/lib/testing";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { openStream, sessionCookie } from "@/lib/testing/updates";
import { endStreams } from "./stream";

let server;
beforeAll(async () => {
  server = await serveApi(await sharedCairn());
});
afterAll(() => server.close());

const cookieOf = async ({ cairn, account }) => sessionCookie(await sessionSecret(cairn), account.id);
const streamOf = async (person, query = {}) => openStream(server.url, await cookieOf(person), query);
const read = (name, body, headers) => server.request("POST", `${READ_PATH}/${name}`, { body, headers });

test("a read gives stored JSON unchanged and uncached, and only to who may see it", async () => {
  const person = await freshBank();
  const { bank } = person;
  const value = JSON.parse('{"__proto__": {"$ref": "$undefined"}, "n": 9007199254740991, "x": 0.1}');
  const { id } = await person.owner.putMemory({ bank, key: "k", value });
  const reply = await read("getMemory", { bank, id }, { cookie: await cookieOf(person) });
  expect(Object.entries(reply.body.data.value).sort()).toEqual(Object.entries(value).sort());
  expect(reply.headers.get("cache-control")).toBe("no-store");
  const stranger = { cookie: await cookieOf(await freshAccount()) };
  expect((await read("getMemory", { bank, id }, stranger)).body).toMatchObject({
    ok: false,
    code: "not_found",
  });
});

test("reads and the stream take the dashboard's own cookie and nothing else", async () => {
  const person = await freshBank();
  const cookie = await cookieOf(person);
  for (const headers of [
    {},
    { authorization: `Bearer ${(await person.newKey()).token}` },
    { cookie, origin: "http://127.0.0.1:1" },
    { cookie, "sec-fetch-site": "same-site" },
  ]) {
    expect((await read("listBanks", {}, headers)).status).toBe(401);
    expect((await server.request("GET", UPDATES_PATH, { headers })).status).toBe(401);
  }
  expect((await read("listBanks", {}, { cookie, "content-type": "text/plain" })).status).toBe(400);
  expect((await read("listBanks", '{"limit": 12345678901234567890}', { cookie })).status).toBe(400);
  expect((await server.request("GET", `${UPDATES_PATH}?after=x`, { headers: { cookie } })).status).toBe(400);
  for (const name of ["deleteBank", "readAccountLink", "constructor"])
    expect((await read(name, { bank: person.bank }, { cookie })).status).toBe(404);
});

test("the stream names the bank and the kind of each change, and no contents", async () => {
  const person = await freshBank();
  const { bank, cairn } = person;
  const { agent } = await person.newKey();
  const proposer = await person.newKey({ permissions: ["memory:read", "memory:propose"] });
  const stream = await streamOf(person);
  await agent.putMemory({ bank, key: "port", value: "The staging port is 8080." });
  await proposer.agent.putMemory({ bank, key: "other", value: "staging" }).catch(() => {});
  await agent.recall({ banks: [bank], query: "staging port" });
  await drainJobs(cairn);
  for (const kind of ["memories", "proposals", "traces", "jobs", "findings"])
    await stream.hears({ kind, bank });
  await stream.hears({ kind: "keys" });
  expect(JSON.stringify(stream.updates)).not.toMatch(/staging|port/);
});

test("a person hears of a bank only while they may read it", async () => {
  const { owner, bank } = await freshBank();
  await owner.updateBank({ bank, public: true });
  const other = await freshBank({ role: "admin" });
  const [stream, visit] = await Promise.all([streamOf(other), streamOf(other, { visiting: bank })]);
  let writes = 0;
  /** Gives the banks that the stream names for a write here, and a later one to the person's own bank. */
  async function namedAfterWrite() {
    const from = stream.updates.length;
    await owner.putMemory({ bank, key: "k", value: ++writes });
    const marker = await other.owner.createBank({ name: `marker-${writes}` });
    await stream.hears({ kind: "settings", bank: marker.id });
    return stream.updates.splice(from).flatMap(({ changes }) => changes.map((change) => change.bank));
  }

  expect(await namedAfterWrite()).not.toContain(bank);
  await visit.hears({ kind: "memories", bank });
  await owner.updateBank({ bank, public: false });
  await visit.hears({ kind: "everything" });

  await owner.shareBank({ bank, email: other.account.email, role: "reader" });
  expect(await namedAfterWrite()).toContain(bank);
  await owner.unshareBank({ bank, account_id: other.account.id });
  await stream.hears({ kind: "everything" });
  expect(await namedAfterWrite()).not.toContain(bank);
});

test("those who could read a deleted bank hear of it, and a stream ends with its sign-in", async () => {
  const { owner, bank, cairn } = await freshBank();
  const other = await freshBank();
  await owner.shareBank({ bank, email: other.account.email, role: "reader" });
  const first = await streamOf(other, { after: await noticeLogOf(cairn).lastTurn() });
  await first.hears({ kind: "everything" });
  const stream = await streamOf(other);
  await owner.deleteBank({ bank });
  await stream.hears({ kind: "everything" });
  await other.owner.signOutEverywhere();
  await stream.ended;
});

test("a stream catches up from a turn, or says that it cannot", async () => {
  const person = await freshBank();
  const { owner, bank, cairn } = person;
  const first = await streamOf(person);
  await owner.putMemory({ bank, key: "k", value: 1 });
  await first.hears({ kind: "memories", bank });
  const after = first.updates[0].turn;
  const caughtUp = async (turn) => (await streamOf(person, { after: turn })).updates[0].changes;
  expect(await caughtUp(after)).toContainEqual({ kind: "memories", bank });
  expect(await caughtUp(after + 1e6)).toEqual([{ kind: "everything" }]);

  // Side by side, as several processes would.
  const log = noticeLogOf(cairn);
  const filler = async () => {
    for (let n = 0; n < BATCHES_KEPT / 4; n++) await log.append([{ kind: "server" }]);
  };
  await Promise.all([filler(), filler(), filler(), filler()]);
  expect(await log.after(0)).toHaveLength(BATCHES_KEPT);
  expect(await caughtUp(after)).toEqual([{ kind: "everything" }]);
});

test("a shutdown ends the streams and takes no new one", async () => {
  const person = await freshAccount();
  const cairn = otherProcess(person.cairn);
  const own = await serveApi(cairn);
  const cookie = await cookieOf(person);
  const stream = await openStream(own.url, cookie);
  endStreams(cairn);
  await stream.ended;
  expect((await own.request("GET", UPDATES_PATH, { headers: { cookie } })).status).toBe(503);
  await own.close();
});
