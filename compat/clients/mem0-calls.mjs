// Uses Cairn through Mem0's JavaScript client, for two users.
import assert from "node:assert/strict";
import { MemoryClient } from "mem0ai";

const client = new MemoryClient({ apiKey: process.env.CAIRN_API_KEY, host: process.env.CAIRN_URL });
await client.ping();
const texts = ({ results }) => results.map(({ memory }) => memory);

const users = [
  { userId: "ada", city: "Oslo" },
  { userId: "bob", city: "Lima" },
];
for (const user of users) {
  const messages = [{ role: "user", content: `I live in ${user.city}` }];
  user.id = (await client.add(messages, { userId: user.userId })).results[0].id;
}
for (const { userId, city, id } of users) {
  const filters = { user_id: userId };
  assert.deepEqual(texts(await client.search("live in Oslo or Lima", { filters, topK: 5 })), [
    `I live in ${city}`,
  ]);
  assert.deepEqual(texts(await client.getAll({ filters, page: 1, pageSize: 10 })), [`I live in ${city}`]);
  await client.update(id, { text: `I left ${city}` });
  assert.equal((await client.get(id)).userId, userId);
  assert.deepEqual(
    (await client.history(id)).map(({ newMemory }) => newMemory),
    [`I live in ${city}`, `I left ${city}`],
  );
}

await assert.rejects(client.getAll({ filters: { user_id: "ada", colour: "red" } }), /colour/);
await client.delete(users[0].id);
await assert.rejects(client.get(users[0].id), { name: "MemoryNotFoundError" });
await client.deleteAll({ userId: "ada" });
assert.deepEqual(texts(await client.getAll({ filters: { user_id: "*" } })), ["I left Lima"]);
await client.batchDelete([users[1].id]);
assert.equal((await client.users()).count, 0);
await client.deleteUsers({ userId: "bob" });
