import type { Command } from "commander";
import { CairnError } from "@/lib/contract/errors";
import type { Check } from "../coding-agents/try-loop";
import { connect, serverUrl } from "../connect";
import { print, table } from "../output";

interface Finding {
  check: string;
  state: "ok" | "warning" | "failed" | "skipped";
  detail: string;
}

const TIMEOUT_MS = 10_000;
const MAX_CLOCK_SKEW_MS = 60_000;

function checkNode(): string {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 9))
    throw new Error(`Node ${process.versions.node} is too old. Install 20.9 or later.`);
  return process.versions.node;
}

async function checkSettings(): Promise<string> {
  const { databaseUrl, dataDir } = (await import("@/lib/core/kernel/settings/settings")).readSettings(
    process.env,
  );
  return `cairn serve would use ${databaseUrl ? "the Postgres in DATABASE_URL" : `the embedded engine in ${dataDir}`}`;
}

async function checkServer(url: string): Promise<string> {
  const response = await fetch(`${url}/health`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    redirect: "manual",
  }).catch(() => {
    throw new Error(`Nothing answers at ${url}. Start it with cairn serve, or set CAIRN_URL.`);
  });
  if (response.status === 503)
    throw new Error(`${url} is running, and cannot reach its database. See its log.`);
  if (!response.ok)
    throw new Error(`${url} answered ${response.status}, and not as Cairn does. Check CAIRN_URL.`);
  const skew = Math.abs(Date.now() - Date.parse(response.headers.get("date") ?? ""));
  if (skew > MAX_CLOCK_SKEW_MS)
    throw new Error(`Its clock and this machine's differ by ${Math.round(skew / 1000)} s. Set them right.`);
  return url;
}

async function checkKey(command: Command): Promise<string> {
  const { banks, next_cursor } = await (await connect(command)).listBanks({}, { retries: 0 });
  return `reads ${banks.length}${next_cursor ? " or more" : ""} banks`;
}

async function checkJobs(command: Command): Promise<string> {
  const { database, jobs } = await (await connect(command)).getStatus({}, { retries: 0 });
  if (jobs.failed > 0) throw new Error(`${jobs.failed} have failed. See the dashboard's Jobs page.`);
  return `none failed (${database.engine})`;
}

async function doctor(_flags: unknown, command: Command): Promise<void> {
  const findings: Finding[] = [];
  async function passes(check: string, run: Check | (() => string)): Promise<boolean> {
    try {
      const found = await run();
      findings.push(
        typeof found === "string"
          ? { check, state: "ok", detail: found }
          : { check, state: "warning", detail: found.warning },
      );
      return true;
    } catch (error) {
      const needsAdmin = check === "jobs" && error instanceof CairnError && error.code === "forbidden";
      findings.push(
        needsAdmin
          ? { check, state: "skipped", detail: "needs an admin's key" }
          : { check, state: "failed", detail: (error as Error).message },
      );
      return false;
    }
  }

  await passes("node", checkNode);
  await passes("settings", checkSettings);
  const { checksOf, linksHere } = await import("../coding-agents/try-loop");
  const links = linksHere();
  for (const link of links) {
    for (const [name, check] of Object.entries({ server: () => checkServer(link.url), ...checksOf(link) }))
      if (!(await passes(`${link.client} ${name}`, check))) break;
  }
  // A connected repository has its own address and key.
  if (
    (links.length === 0 || process.env.CAIRN_API_KEY) &&
    (await passes("server", () => checkServer(serverUrl(command)))) &&
    (await passes("key", () => checkKey(command)))
  ) {
    await passes("jobs", () => checkJobs(command));
  }
  const ok = findings.every(({ state }) => state !== "failed");
  print(command, { ok, findings }, () =>
    table(
      ["check", "state", "detail"],
      findings.map(({ check, state, detail }) => [check, state, detail]),
      300,
    ),
  );
  if (!ok) process.exitCode = 1;
}

export function registerDoctor(program: Command): void {
  program
    .command("doctor")
    .description(
      "check the settings, the server, your key and this repository's coding agents, and say what to fix",
    )
    .action(doctor);
}
