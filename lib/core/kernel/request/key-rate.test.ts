import { afterAll, beforeAll, expect, test } from "vitest";
import { freshAccount, manualClock, otherProcess, serveApi } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import type { Cairn } from "../context/cairn";
import { checkKeyRate } from "./key-rate";

const clock = manualClock();
let cairn: Cairn;
beforeAll(async () => {
  cairn = await openTestCairn({ clock, env: { CAIRN_KEY_RATE_LIMIT: "3" } });
});
afterAll(() => cairn.close());

function processWithLimit(keyRateLimit: number): Cairn {
  const settings = { ...cairn.settings, accounts: { ...cairn.settings.accounts, keyRateLimit } };
  return { ...otherProcess(cairn), settings };
}

test("a key past its limit gets 429 with Retry-After, and other keys go on", async () => {
  const { newKey } = await freshAccount({ cairn });
  const [busy, quiet] = [await newKey(), await newKey()];
  const api = await serveApi(cairn);
  const list = ({ token }: { token: string }) => api.request("GET", "/api/v1/banks", { token });
  try {
    for (let n = 0; n < 3; n++) expect((await list(busy)).status).toBe(200);
    clock.advance(20_000);
    const refused = await list(busy);
    expect(refused).toMatchObject({ status: 429, body: { code: "rate_limited" } });
    expect(refused.headers.get("retry-after")).toBe("40");
    expect((await list(quiet)).status).toBe(200);
    clock.advance(40_000);
    expect((await list(busy)).status).toBe(200);
  } finally {
    await api.close();
  }
});

test.each([25, 1_003])("two processes share a limit of %i", async (limit) => {
  const processes = [processWithLimit(limit), processWithLimit(limit)];
  // Each asks for more than the whole limit, so that neither is left with a share that it took and did not spend.
  const requests = Array.from({ length: 2 * limit + 40 }, (_, n) =>
    checkKeyRate(processes[n % 2]!, `shared-${limit}`),
  );
  const outcomes = await Promise.allSettled(requests);
  expect(outcomes.filter(({ status }) => status === "fulfilled")).toHaveLength(limit);
});

test("a limit of 0 refuses nothing", async () => {
  await expect(checkKeyRate(processWithLimit(0), "unlimited")).resolves.toBeUndefined();
});
