import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { json, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { MemoryWrite } from "@/lib/contract/schemas/memory";
import { cleanEnv } from "@/lib/testing/server-process";

/** A server that is ready to be fed and asked. */
export interface Running {
  pid: number;
  /** Resolves once every turn can be found. */
  ingest(bank: string, turns: MemoryWrite[]): Promise<void>;
  /** Resolves at the reply, for a server that finishes some of its work later. Default: `ingest`. */
  write?: Running["ingest"];
  /** The keys of the best turns, best first. */
  recall(bank: string, query: string): Promise<string[]>;
  stop(): Promise<unknown>;
}

export interface Track {
  /** Where the peers are installed. */
  scratch: string;
  /** An empty folder and an empty database for this contender alone. */
  folder: string;
  databaseUrl: string;
  modelFolder: string;
}

export interface Contender {
  name: string;
  start(track: Track): Promise<Running>;
}

/** The peers' model. Cairn runs it in one row, and its own default in another. */
export const MODEL = "Xenova/all-MiniLM-L6-v2";
export const MODEL_FILE = "onnx/model_quantized.onnx";
export const RESULTS = 20;

const START_LIMIT_MS = 180_000;
const agent = new Agent({ keepAlive: true, timeout: 2000 });

/** The one HTTP client that times every contender. */
export async function send<Reply>(url: string, body?: unknown, key?: string): Promise<Reply> {
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const outgoing = request(url, { agent, headers, method: body === undefined ? "GET" : "POST" });
  const [response] = await once(outgoing.end(JSON.stringify(body)), "response");
  if (response.statusCode >= 300)
    throw new Error(`${url} answered ${response.statusCode}: ${await text(response)}`);
  return (await json(response)) as Reply;
}

const OFFLINE = {
  ORT_DISABLE_TELEMETRY: "1",
  HF_HUB_OFFLINE: "1",
  HF_HUB_DISABLE_TELEMETRY: "1",
  LITELLM_LOCAL_MODEL_COST_MAP: "true",
  DO_NOT_TRACK: "1",
};

/** Starts a peer's process, and resolves once its health check passes. */
export async function startPeer(
  [program = "", ...args]: string[],
  { folder, env, healthUrl }: { folder: string; env: Record<string, string>; healthUrl: string },
): Promise<Pick<Running, "pid" | "stop">> {
  const child = spawn(program, args, {
    cwd: folder,
    env: cleanEnv({ ...OFFLINE, ...env }),
    stdio: ["ignore", "ignore", "pipe"],
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const kill = (): boolean => child.kill("SIGKILL");
  process.once("exit", kill);
  let output = "";
  child.stderr.on("data", (chunk) => {
    output = (output + chunk).slice(-2000);
  });

  const deadline = Date.now() + START_LIMIT_MS;
  while (!(await send(healthUrl).catch(() => false))) {
    if (child.exitCode !== null || Date.now() > deadline) {
      kill();
      throw new Error(`It did not start:\n${output}`);
    }
    await sleep(25);
  }
  return {
    pid: child.pid ?? 0,
    stop() {
      kill();
      return exited;
    },
  };
}

/** Of a process and its descendants. */
export function residentMegabytes(root: number): number {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" });
  const rows = table
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const sizeOf = (pid: number | undefined): number =>
    rows.reduce(
      (sum, [id, parent, size = 0]) => sum + (id === pid ? size : 0) + (parent === pid ? sizeOf(id) : 0),
      0,
    );
  return sizeOf(root) / 1024;
}
