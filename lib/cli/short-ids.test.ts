import { afterAll, expect, test, vi } from "vitest";
import { freshBank, serveApi } from "@/lib/testing";
import { runProgram } from "./program";

const { cairn: instance, account, owner, bank, newKey } = await freshBank({ name: "shop" });
const api = await serveApi(instance);
const key = await newKey({ permissions: ["full"] });
vi.stubEnv("CAIRN_URL", api.url).stubEnv("CAIRN_API_KEY", key.token);
afterAll(async () => {
  vi.unstubAllEnvs();
  await api.close();
});

/** Runs a command in this process. Gives its JSON, which for a failure holds the error. */
async function cairn(line: string) {
  const out = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const err = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  await runProgram([...line.split(" "), "--json"]);
  const printed = out.mock.calls.map(([text]) => String(text)).join("");
  out.mockRestore();
  err.mockRestore();
  process.exitCode = 0;
  return JSON.parse(printed);
}
const [start, end] = [(id) => id.slice(0, 8), (id) => id.slice(-8)];

test("remember saves, replaces by a short key, and refuses a mistyped bank", async () => {
  const npm = await cairn("remember We use npm --bank shop --tag tooling");
  expect((await cairn(`memory get ${end(npm.key)} --bank ${start(bank)}`)).tags).toEqual(["tooling"]);
  await cairn(`remember We use pnpm --bank shop --replaces ${end(npm.key)}`);
  expect((await cairn("recall use npm pnpm --bank shop")).results).toMatchObject([{ text: "We use pnpm" }]);

  expect((await cairn("remember Lost --bank shpo")).error).toMatch(/Did you mean "shop"/);
  expect(await cairn("remember Kept --bank garden")).toMatchObject({ saved: true });
  expect((await owner.listBanks()).banks.map(({ name }) => name)).toEqual(["garden", "shop"]);
});

test("keys, accounts, requests, runs, findings and memories go by either end of their ids", async () => {
  const runId = crypto.randomUUID();
  const { id } = await key.agent.putMemory(
    { bank, key: "token", value: `ghp_${"a1B2".repeat(9)}` },
    { runId },
  );
  await owner.putMemory({ bank, key: "mine", value: "By hand" });
  const changed = async (flags) =>
    (await cairn(`activity --kind created ${flags}`)).events.map((event) => event.key);
  expect(await changed(`--run ${start(runId)} --key-id ${end(key.id)}`)).toEqual(["token"]);
  expect(await changed(`--account ${start(account.id)}`)).toEqual(["mine"]);

  const [{ finding_id }] = (await owner.findCredentials({ bank })).findings;
  await cairn(`health dismiss ${start(finding_id)} --bank shop`);
  expect((await owner.findCredentials({ bank })).findings).toEqual([]);
  await cairn(`health dismiss ${end(finding_id)} --undo --bank shop`);
  expect((await owner.findCredentials({ bank })).findings).toHaveLength(1);
  expect((await cairn(`health scrub ${end(id)} --bank shop --yes`)).scrubbed).toBeGreaterThan(0);

  const [{ request_id }] = (await owner.listActivity({ bank, account_id: account.id })).events;
  expect((await cairn(`rollback --bank shop --request ${end(request_id)} --dry-run`)).changed).toEqual([
    "mine",
  ]);
  const spare = await newKey({ name: "spare" });
  expect(await cairn(`keys revoke ${end(spare.id)}`)).toMatchObject({ id: spare.id });
});

test("a name wins over an id, and a short id that fits several or none changes nothing", async () => {
  const twins = ["1", "2"].map((last) => `abcdef12-0000-4000-8000-00000000000${last}`);
  await owner.writeMemories({
    bank,
    memories: [...twins, "202603-standup"].map((each) => ({ key: each, value: each })),
  });
  expect((await cairn("memory archive abcdef12 --bank shop")).error).toContain(twins.join(", "));
  expect(await cairn("memory put 202603 new --bank shop")).toMatchObject({ key: "202603", version: 1 });
  await owner.putMemory({ bank, key: "abcdef12", value: "Named" });
  expect((await cairn("memory get abcdef12 --bank shop")).value).toBe("Named");
  expect((await cairn("keys revoke 000000")).error).toMatch(
    /No key has an id that starts or ends with 000000/,
  );

  const foreign = await freshBank();
  expect(await owner.completeId({ kind: "bank", part: start(foreign.bank) })).toEqual({ ids: [] });
});
