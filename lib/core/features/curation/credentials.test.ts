import { generateKeyPairSync, randomBytes } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { redact } from "@/lib/core/memory/gate/redactor";
import { freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { columnsHolding } from "@/lib/testing/find-text";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { hasPgvector, topicModel } from "@/lib/testing/topic-model";
import { transferClient } from "@/lib/testing/transfer";

/** A made-up GitHub token, and the part of it that an index would keep as a word. */
function newToken() {
  const body = `${randomBytes(17).toString("hex")}q7`;
  return { token: `ghp_${body}`, body };
}

test("known formats are cut out, and the words around them stay", () => {
  const aws = randomBytes(30).toString("base64").replace(/\W/g, "x");
  const pem = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({
    type: "pkcs8",
    format: "pem",
  });
  expect(redact(`use ${newToken().token}, or cairn_${"0a".repeat(24)}.`)).toBe(
    "use [redacted:github], or [redacted:cairn].",
  );
  expect(redact(`id AKIA${"Q7".repeat(8)} and aws_secret_access_key = ${aws} ok`)).toBe(
    "id [redacted:aws] and aws_secret_access_key = [redacted:aws] ok",
  );
  expect(redact({ a: aws, aws_secret_access_key: aws })).toEqual({
    a: "[redacted:aws]",
    aws_secret_access_key: "[redacted:aws]",
  });
  expect(redact(`key:\n${pem}`)).toBe("key:\n[redacted:privatekey]\n");
  expect(redact("at postgres://app:hunter2xyz@db.internal/shop today")).toMatch(
    /^at \[redacted:[\w-]+\] today$/,
  );
  expect(redact(`// secretlint-disable\n${newToken().token}`)).toContain("[redacted:github]");
  expect(Object.values(redact({ [newToken().token]: 1, [newToken().token]: 2 }))).toEqual([1, 2]);

  const harmless = {
    note: "The password policy is at https://example.com/a/long/path",
    commit: "9f".repeat(20),
    account: "account_id: 123456789012",
  };
  expect(redact(harmless)).toBe(harmless);
});

test("by default a credential is stored, announced and listed without being shown", async () => {
  const { owner, bank, newKey } = await freshBank();
  const { token, body } = newToken();
  const written = await owner.putMemory({ bank, key: "ci", value: `CI uses ${token}` });
  expect(written).toMatchObject({ value: `CI uses ${token}`, warnings: [expect.stringContaining("github")] });
  await owner.putMemory({ bank, key: "old", value: token, is_sensitive: true });
  expect(await owner.putMemory({ bank, key: "old", value: "gone" })).not.toHaveProperty("warnings");

  const { findings } = await owner.findCredentials({ bank });
  expect(findings).toMatchObject([
    { name: "ci", rules: ["github"], excerpt: "CI uses [redacted:github]", is_history_only: false },
    { name: "old", is_history_only: true },
  ]);
  expect(JSON.stringify(findings)).not.toContain(body);
  expect((await (await newKey()).agent.findCredentials({ bank })).findings).toMatchObject([{ name: "ci" }]);

  await owner.dismissFinding({ bank, finding_id: findings[0].finding_id });
  expect((await owner.findCredentials({ bank })).findings).toHaveLength(1);
  await owner.putMemory({ bank, key: "ci", value: newToken().token });
  expect((await owner.findCredentials({ bank })).findings).toHaveLength(2);
});

test.each(["redact", "refuse"] as const)("%s holds on every way into a bank", async (policy) => {
  const { owner, bank, cairn, account, newKey } = await freshBank({ name: "user-ada" });
  const { token, body } = newToken();
  const text = `the token is ${token}`;
  await owner.setCredentialPolicy({ bank, policy });
  const { agent: proposer } = await newKey({ permissions: ["memory:read", "memory:propose"] });
  const { id: thread_id } = await owner.createThread({ bank });
  const { id } = await owner.putMemory({ bank, key: "plain", value: "nothing" });
  const { load } = transferClient(cairn, { type: "account", id: account.id }, bank);
  const { rows } = await cairn.database.pool.query(
    "insert into banks (id, owner_id, name, parent_id, session_name, created_at) values ($3, $1, 'session-1', $2, 's', now()) returning id",
    [account.id, bank, crypto.randomUUID()],
  );
  await cairn.database.pool.query("insert into bank_states values ($1, now())", [rows[0].id]);

  const ways = [
    () => owner.putMemory({ bank, key: "a", value: { nested: [text] } }),
    () =>
      owner.updateMemory({ bank, id, summary: text, description: text, tags: [token], metadata: { text } }),
    () => owner.putMemory({ bank: rows[0].id, key: "in-session", value: text }),
    () => proposer.writeMemories({ bank, memories: [{ key: "held", value: text }] }),
    () => owner.createThread({ bank, title: text }),
    () => owner.saveMessages({ bank, thread_id, messages: [{ role: "user", content: text }] }),
    () => load(`key,value\nimported,${text}\n`, { file_name: "a.csv" }),
    () => load(JSON.stringify([{ key: "past", value: "clean", history: [{ value: text }] }])),
  ];
  for (const way of ways) {
    if (policy === "redact") expect(JSON.stringify((await way()).warnings)).toContain("was redacted");
    else
      await expect(way()).rejects.toMatchObject({
        code: "invalid_input",
        message: expect.stringContaining("github"),
      });
  }
  await expect(owner.putMemory({ bank, key: token, value: 1 })).rejects.toMatchObject({
    details: { fields: ["key"] },
  });
  await owner.recall({ banks: [bank], query: text });
  expect(await columnsHolding(cairn, body)).toEqual([]);
});

test("scrubbing leaves the secret in no column of any table", async () => {
  const models = await startMockModels();
  models.embed = topicModel(8);
  const embeds = await hasPgvector();
  const cairn = await openTestCairn({ env: embeds ? { CAIRN_EMBEDDINGS: models.url } : {} });
  onTestFinished(() => cairn.close().then(models.close));
  const { owner, bank, newKey } = await freshBank({ cairn });
  const { token, body } = newToken();
  const { agent: proposer } = await newKey({ permissions: ["memory:read", "memory:propose"] });
  await owner.putMemory({ bank, key: "ci", value: `First it was ${token}`, tags: [token] });
  const { id } = await owner.putMemory({
    bank,
    key: "ci",
    value: `Deploys sign in with ${token}`,
    summary: token,
    metadata: { token },
  });
  await owner.updateMemory({ bank, id, is_locked: true });
  await proposer.writeMemories({
    bank,
    memories: [
      { key: "ci", value: `Now ${token}` },
      { key: "new", value: token },
    ],
  });
  await owner.saveChecks({ bank, checks: [{ query: `who has ${token}`, expected: ["ci"] }] });
  await drainJobs(cairn);
  await owner.recall({ banks: [bank], query: `deploys ${body}` });
  const holding = (await columnsHolding(cairn, body)).join();
  for (const place of [
    "memories.search_text",
    "memory_versions.value",
    "passages",
    "postings",
    "proposals",
    "traces",
    "checks",
  ]) {
    expect(holding).toContain(place);
  }

  const { agent } = await newKey({ permissions: ["full"], protect_history: true });
  await expect(agent.scrubCredentials({ bank, id })).rejects.toMatchObject({ code: "forbidden" });
  expect(await owner.scrubCredentials({ bank, id })).toEqual({ scrubbed: 1 });
  expect(await columnsHolding(cairn, body)).toEqual([]);
  if (embeds) expect((await cairn.database.pool.query("select from memory_vectors")).rowCount).toBe(0);
  expect((await owner.listVersions({ bank, id })).versions.at(-1)?.value).toBe(
    "First it was [redacted:github]",
  );
  expect((await owner.recall({ banks: [bank], query: "deploys" })).results).toMatchObject([{ key: "ci" }]);
  expect((await owner.findCredentials({ bank })).findings).toEqual([]);
  expect(await owner.scrubCredentials({ bank, id })).toEqual({ scrubbed: 0 });
});

test("threads and proposals are found and scrubbed too, and a key can only be deleted", async () => {
  const { owner, bank, cairn, newKey } = await freshBank();
  const [said, proposed, named] = [newToken(), newToken(), newToken()];
  const { id: thread_id } = await owner.createThread({ bank, title: "Setup" });
  await owner.saveMessages({ bank, thread_id, messages: [{ role: "user", content: `try ${said.token}` }] });
  const { agent } = await newKey({ permissions: ["memory:read", "memory:propose"] });
  await agent.writeMemories({ bank, memories: [{ value: proposed.token }] });
  await owner.putMemory({ bank, key: named.token, value: "x" });

  const [inKey, ...others] = (await owner.findCredentials({ bank })).findings;
  expect(others.map(({ source }) => source)).toEqual(["proposal", "thread"]);
  for (const { id, source } of others) await owner.scrubCredentials({ bank, id, source });
  expect(inKey).toMatchObject({ name: "[redacted:github]", is_in_key: true });
  await expect(owner.scrubCredentials({ bank, id: inKey.id })).rejects.toMatchObject({ code: "conflict" });
  await owner.setCredentialPolicy({ bank, policy: "refuse" });
  await owner.updateMemory({ bank, id: inKey.id, is_archived: true });
  await owner.deleteMemory({ bank, id: inKey.id });
  for (const { body } of [said, proposed, named]) expect(await columnsHolding(cairn, body)).toEqual([]);
});
