// The prompt hook's whole process, against a bare Node script that makes one request to the same server.
// `--meaning=1` also turns on the default embedding model, and first waits for the bank's vectors.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchMachine } from "@/lib/testing/coding-agents";
import { fillBank } from "./support/fill";
import { option, sideBySide, target } from "./support/measure";
import { withServer } from "./support/server";
import { generateMemory, seeded, sentence } from "./support/text";

const MEMORIES = option("memories", 10_000);
const TURNS = MEMORIES / 20;
const ROUNDS = option("rounds", 60);
const BY_MEANING = option("meaning", 0) > 0;
const bank = "project-shop";

async function node(args: string[], input = ""): Promise<string> {
  const child = spawn(process.execPath, args, { env: {} });
  child.stdin.end(input);
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  if (code !== 0) throw new Error(`node ${args.join(" ")} ended with ${code}.`);
  return output;
}

const folder = mkdtempSync(join(tmpdir(), "cairn-hook-"));
await withServer(
  async ({ url, apiKey, api, settle }) => {
    const { home, repo, cairn } = scratchMachine(folder, { url, token: apiKey });
    const connected = await cairn("connect claude-code --yes");
    if (connected.code !== 0) throw new Error(connected.stderr);
    const random = seeded(1);
    const memories = Array.from({ length: MEMORIES }, (_, n) => generateMemory(random, n));
    await fillBank(api, bank, MEMORIES, (n) => memories[n]);
    for (let turn = 0; turn < TURNS; turn++) {
      const at = new Date(Date.now() - turn * 60_000).toISOString();
      const said = { prompt: sentence(random, 15), answer: sentence(random, 80) };
      await api.captureTurn({
        bank: `conversations-of-${bank}`,
        conversation: `c${Math.floor(turn / 10)}`,
        at,
        ...said,
      });
    }
    for (const each of [bank, `conversations-of-${bank}`])
      while ((await api.getBank({ bank: each })).pending_jobs > 0) await sleep(500);
    await settle();

    const bare = { http: join(folder, "http.cjs"), fetch: join(folder, "fetch.cjs") };
    writeFileSync(
      bare.http,
      `require("node:http").get("${url}/api/health", { agent: false }, (reply) => reply.resume());`,
    );
    writeFileSync(bare.fetch, `fetch("${url}/api/health").then((reply) => reply.text());`);
    let answered = 0;
    async function hook(round: number): Promise<void> {
      // Each prompt is about one memory, so that the hook has something to give.
      const about = JSON.stringify(memories[(round * 97) % MEMORIES].value).match(/[a-z]+/gi) ?? [];
      const prompt = `${about.slice(0, 12).join(" ")} ${sentence(seeded(round), round % 8)}`;
      const input = {
        hook_event_name: "UserPromptSubmit",
        session_id: `s${Math.floor(round / 20)}`,
        cwd: repo,
        prompt,
      };
      const output = await node(
        [join(home, ".cairn", "connect", "hook.cjs"), "claude-code"],
        JSON.stringify(input),
      );
      if (output.includes("systemMessage")) throw new Error(output);
      if (output.includes("additionalContext")) answered++;
    }
    const warmUp = Math.ceil(ROUNDS / 3);
    const times = await sideBySide(
      { hook, "node:http": () => node([bare.http]), fetch: () => node([bare.fetch]) },
      { rounds: ROUNDS, warmUp },
    );

    console.log(
      `${MEMORIES} memories and ${TURNS} turns, recall by ${BY_MEANING ? "words and meaning" : "words"}`,
    );
    for (const [name, { p50, p95 }] of Object.entries(times))
      console.log(
        `  ${name.padEnd(10)} p50 ${p50.toFixed(1).padStart(6)} ms   p95 ${p95.toFixed(1).padStart(6)} ms`,
      );
    target("share of prompts that were given memories", answered / (ROUNDS + warmUp), { atLeast: 0.9 });
    target("p50 against a script that uses fetch", times.hook.p50 / times.fetch.p50, { atMost: 2 });
    target("p50 against a script that uses node:http", times.hook.p50 / times["node:http"].p50, {
      atMost: 2,
    });
  },
  BY_MEANING ? { CAIRN_EMBEDDINGS: "local" } : {},
).finally(() => rmSync(folder, { recursive: true }));
