import { afterAll, beforeAll, expect, test } from "vitest";
import { freshAccount, serveApi, sharedCairn } from "@/lib/testing";
import { runCli } from "@/lib/testing/server-process";

let api: Awaited<ReturnType<typeof serveApi>>;
let env;
beforeAll(async () => {
  api = await serveApi(await sharedCairn());
  env = {
    CAIRN_URL: api.url,
    CAIRN_API_KEY: (await (await freshAccount()).newKey({ permissions: ["full"] })).token,
  };
});
afterAll(() => api.close());

const cairn = (line: string, input?: string, more = {}) =>
  runCli(line.split(" "), { ...env, ...more }, input);

test("a memory is written, restored, archived and deleted", async () => {
  await cairn("memory put city - --bank notes", "Oslo\u001b[2J\n");
  await cairn('memory put city {"name":"Lima"} --parse-json --bank notes');
  expect((await cairn("history city --bank notes")).stdout).toMatch(
    /2 .*agent +\{"name":"Lima"\}\n1 .*Oslo\uFFFD\[2J/,
  );
  await cairn("history city --restore 1 --bank notes");
  expect(JSON.parse((await cairn("memory get city --bank notes --json")).stdout)).toMatchObject({
    value: "Oslo\u001b[2J",
    version: 3,
  });

  await cairn("memory archive city --bank notes");
  expect((await cairn("memory list --bank notes --scope all")).stdout).toMatch(/city +archived/);
  expect(await cairn("memory delete city --bank notes")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--yes"),
  });
  expect((await cairn("memory delete city --bank notes --yes")).stdout).toBe("Deleted city.\n");
});

test("a key is made for a bank, used and revoked, and the doctor notices", async () => {
  await cairn("banks create shop");
  const { id, key } = JSON.parse((await cairn("keys create scout --bank shop --json")).stdout);
  expect(
    JSON.parse((await cairn("banks list --json", "", { CAIRN_API_KEY: key })).stdout).banks,
  ).toMatchObject([{ name: "shop" }]);
  expect(await cairn("doctor", "", { CAIRN_API_KEY: key })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/key +ok +reads 1 /),
  });

  expect((await cairn("keys list")).stdout).toMatch(/scout .* archive /);
  const update = async (flags) => JSON.parse((await cairn(`keys update ${id} --json ${flags}`)).stdout);
  expect(await update("--name ranger --allow-deletes --days 2")).toMatchObject({
    name: "ranger",
    protect_history: false,
    banks: [expect.any(String)],
    expires_at: expect.any(String),
  });
  expect(await update("--protect-history --all-banks --never-expire")).toMatchObject({
    name: "ranger",
    protect_history: true,
    banks: null,
    expires_at: null,
  });

  await cairn(`keys revoke ${id}`);
  expect(await cairn("doctor", "", { CAIRN_API_KEY: key })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/key +failed .*revoked/),
  });
  expect((await cairn("banks delete shop --yes")).code).toBe(0);
});
