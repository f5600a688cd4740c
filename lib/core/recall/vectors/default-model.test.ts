import { execFileSync } from "node:child_process";
import { readdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { findRuntime } from "@/lib/core/kernel/models/local/runtime";
import { createClient } from "@/lib/sdk";
import { freshBank, testClient } from "@/lib/testing";
import { openTestCairn, reopenTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { startMockHub, tinyModel } from "@/lib/testing/mock-hub";
import { startServerProcess } from "@/lib/testing/server-process";
import { createTestStorage, tempFolder } from "@/lib/testing/storage";
import { hasPgvector } from "@/lib/testing/topic-model";
import { resumeEmbedding } from "./upkeep";

const SOON = { timeout: 30_000 };
const FILLER = "and so on ".repeat(40);

async function mockHub() {
  const hub = await startMockHub(tinyModel());
  onTestFinished(hub.close);
  return hub;
}

async function serverOn(hub: { url: string }, env: Record<string, string> = {}) {
  const folder = await tempFolder();
  const options = { asServer: true, env: { HF_ENDPOINT: hub.url, CAIRN_MODELS_DIR: folder, ...env } };
  let cairn = await openTestCairn(options);
  onTestFinished(() => cairn.close());
  const { account, bank } = await freshBank({ cairn, role: "admin" });
  const api = () => testClient(cairn, { type: "account", id: account.id });
  const recall = (query: string) => api().recall({ banks: [bank], query });
  return {
    folder,
    recall,
    cairn: () => cairn,
    keys: async (query: string) => (await recall(query)).results.map(({ key }) => key).sort(),
    put: (key: string, value: string) => api().putMemory({ bank, key, value }),
    status: async () => (await api().getModels()).embeddings,
    pendingJobs: async () => (await api().getBank({ bank })).pending_jobs,
    resume: () => resumeEmbedding.run(cairn, { signal: new AbortController().signal }),
    async restart(changes = {}) {
      cairn = await reopenTestCairn(cairn, { env: changes });
    },
  };
}

/** Past the pause that follows a failure. */
function skipPause() {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

describe.runIf(await hasPgvector())("the default model", () => {
  test("`cairn serve` answers by words while it downloads, and by meaning once no job is pending", async () => {
    const [hub, storage] = [await mockHub(), await createTestStorage()];
    let release = () => {};
    hub.weightsHeld = new Promise<void>((resolve) => (release = resolve));
    const server = await startServerProcess({ ...storage.env, CAIRN_EMBEDDINGS: "", HF_ENDPOINT: hub.url });
    onTestFinished(() => server.stop().then(storage.remove));
    const api = createClient(server);
    const recall = (query: string) => api.recall({ banks: ["notes"], query });
    const pendingJobs = async () => (await api.getBank({ bank: "notes" })).pending_jobs;

    await api.putMemory({ bank: "notes", key: "a", value: "I bought a sedan" });
    await expect
      .poll(async () => (await api.getModels()).embeddings, SOON)
      .toMatchObject({
        state: "downloading",
        download: { file: "model.safetensors", received_bytes: 1 },
      });
    expect(await recall("sedan")).toMatchObject({ results: [{ key: "a" }], notes: [] });
    await expect.poll(pendingJobs, SOON).toBe(1);

    release();
    await expect.poll(pendingJobs, SOON).toBe(0);
    expect(await recall("automobile")).toMatchObject({ results: [{ key: "a" }], notes: [] });
    expect((await api.getModels()).rerank.state).toBe("off");
    expect(hub.requests.filter((file) => file === "config.json")).toHaveLength(1);
    expect(await server.stop()).toBe(0);
  });

  test("with no network it says so once, nothing hangs, and a later try catches up", async () => {
    const hub = await mockHub();
    hub.isUp = false;
    const { cairn, put, recall, keys, status, pendingJobs, resume } = await serverOn(hub);
    await expect
      .poll(status, SOON)
      .toMatchObject({ state: "failed", problem: expect.stringContaining("network") });
    const warn = vi.spyOn(cairn().log, "warn");
    await put("a", "I bought a sedan");
    expect(await drainJobs(cairn())).toMatchObject({ failed: 0 });
    expect(await pendingJobs()).toBe(0);
    expect(await recall("sedan")).toMatchObject({ results: [{ key: "a" }], notes: [] });
    expect(hub.requests).toHaveLength(1);

    skipPause();
    await resume();
    expect(hub.requests).toHaveLength(2);
    expect(warn).not.toHaveBeenCalled();

    hub.isUp = true;
    skipPause();
    await resume();
    vi.useRealTimers();
    await drainJobs(cairn());
    expect(await keys("automobile")).toEqual(["a"]);
  });

  test("a stop does not wait for the download, and the next start embeds all of each text", async () => {
    const hub = await mockHub();
    hub.weightsHeld = new Promise(() => {});
    const { cairn, folder, put, keys, status, restart } = await serverOn(hub);
    await put("a", `sedan ${FILLER}`);
    await put("b", `${FILLER} sedan ${FILLER}`);
    await put("c", `${FILLER} puppy`);
    await expect.poll(status, SOON).toMatchObject({ download: { file: "model.safetensors" } });

    hub.weightsHeld = undefined;
    const warn = vi.spyOn(cairn().log, "warn");
    await restart();
    // A stop that waited would have seen the download stall.
    expect(warn).not.toHaveBeenCalled();
    await expect.poll(status, SOON).toMatchObject({ state: "ready" });
    await drainJobs(cairn());
    expect([await keys("automobile"), await keys("hound")]).toEqual([["a", "b"], ["c"]]);
    const unknown = "q ".repeat(100);
    expect(await keys(`automobile ${unknown} hound`)).toEqual(["a", "b", "c"]);

    const converted = async () => {
      const files = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".onnx"));
      return Promise.all(files.map(async (name) => (await stat(join(folder, name))).mtimeMs));
    };
    const before = await converted();
    hub.isUp = false;
    await restart();
    await expect.poll(status, SOON).toMatchObject({ state: "ready" });
    expect([before.length, await converted()]).toEqual([1, before]);
  });

  test("it runs where its conversion cannot be kept, and comes back after its process dies", async () => {
    const [model, notAFolder] = [await tempFolder(), join(await tempFolder(), "file")];
    for (const [name, contents] of Object.entries(tinyModel())) await writeFile(join(model, name), contents);
    await writeFile(notAFolder, "");
    const env = { CAIRN_EMBEDDINGS_MODEL: model, CAIRN_MODELS_DIR: notAFolder };
    const { cairn, put, recall, keys, status, resume } = await serverOn(await mockHub(), env);
    await expect.poll(status, SOON).toMatchObject({ state: "ready" });
    await put("a", "I bought a sedan");
    await drainJobs(cairn());

    const child = execFileSync("pgrep", ["-P", String(process.pid), "-f", model], { encoding: "utf8" });
    process.kill(Number(child), "SIGKILL");
    await expect.poll(status, SOON).toMatchObject({ state: "failed" });
    // This model was named, so its absence is worth a note.
    expect(await recall("sedan")).toMatchObject({
      results: [{ key: "a" }],
      notes: [expect.stringContaining("SIGKILL")],
    });
    skipPause();
    await resume();
    expect(await keys("automobile")).toEqual(["a"]);
  });
});

test("a platform that has no runtime is named", () => {
  expect(() => findRuntime({ platform: "linux", arch: "riscv64" })).toThrow("no build for linux on riscv64");
  expect(findRuntime({ platform: "darwin", arch: "x64" })).toContain("onnxruntime-node");
});
