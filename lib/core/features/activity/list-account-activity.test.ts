import { expect, test } from "vitest";
import { freshAccount, freshBank } from "@/lib/testing";

test("an account's record shows who created, rotated and revoked each key, and no secret", async () => {
  const { owner, account, newKey } = await freshAccount();
  await (await freshAccount()).newKey();
  const parent = await newKey({ name: "deployer", permissions: ["full"] });
  const child = await parent.agent.createKey({ name: "child", permissions: ["memory:read"] });
  const rotated = await owner.rotateKey({ id: child.id });
  await owner.revokeKey({ id: child.id });

  const first = await owner.listAccountActivity({ limit: 3 });
  const second = await owner.listAccountActivity({ limit: 3, cursor: first.next_cursor! });
  expect([...first.events, ...second.events]).toMatchObject([
    { kind: "key.revoked", detail: { key_id: child.id } },
    { kind: "key.rotated", detail: { key_id: child.id } },
    {
      kind: "key.created",
      actor: { type: "key", name: "deployer" },
      detail: { permissions: ["memory:read"] },
    },
    { kind: "key.created", actor: { type: "account", id: account.id }, detail: { key_id: parent.id } },
  ]);
  expect(second.next_cursor).toBeNull();
  expect((await owner.listAccountActivity({ kind: "key.created" })).events).toHaveLength(2);
  for (const secret of [parent.token, child.key, rotated.key])
    expect(JSON.stringify([first, second])).not.toContain(secret);
});

test("a key that is limited to some banks cannot read it", async () => {
  const { bank, newKey } = await freshBank();
  const { agent } = await newKey({ permissions: ["full"], banks: [bank] });
  await expect(agent.listAccountActivity()).rejects.toMatchObject({ code: "forbidden" });
});
