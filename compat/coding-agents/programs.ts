import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const MODULES = fileURLToPath(new URL("node_modules", import.meta.url));

interface Program {
  /** The person's own settings, which `cairn connect` must keep. Paths are in the home folder. */
  settings(model: string): Record<string, string>;
  env(model: string): Record<string, string>;
  command(prompt: string): string[];
}

/** Each real client, pointed at the mock model, with its telemetry and update checks off. */
export const PROGRAMS: Record<string, Program> = {
  "claude-code": {
    settings: () => ({}),
    env: (model) => ({
      ANTHROPIC_BASE_URL: model,
      ANTHROPIC_API_KEY: "mock",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    }),
    command: (prompt) => [
      join(MODULES, `@anthropic-ai/claude-code-${process.platform}-${process.arch}`, "claude"),
      ...["--print", prompt, "--allowedTools", "mcp__cairn"],
    ],
  },
  codex: {
    settings: (model) => ({
      ".codex/config.toml": [
        'model = "mock"',
        'model_provider = "mock"',
        "check_for_update_on_startup = false",
        "analytics.enabled = false",
        "[features]",
        "apps = false",
        "plugins = false",
        "[model_providers.mock]",
        'name = "mock"',
        `base_url = "${model}/v1"`,
        "",
      ].join("\n"),
    }),
    env: () => ({}),
    command: (prompt) => [
      ...[process.execPath, join(MODULES, "@openai/codex/bin/codex.js"), "exec", prompt],
      // Codex's flags for automation stand in for the person, who approves the hooks and the tool on its screen.
      ...[
        "--dangerously-bypass-hook-trust",
        "--config",
        'mcp_servers.cairn.default_tools_approval_mode="approve"',
      ],
    ],
  },
  gemini: {
    settings: () => ({
      ".gemini/settings.json": JSON.stringify({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      }),
    }),
    env: (model) => ({
      GOOGLE_GEMINI_BASE_URL: model,
      GEMINI_API_KEY: "mock",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
    }),
    command: (prompt) => [
      ...[process.execPath, join(MODULES, "@google/gemini-cli/bundle/gemini.js")],
      ...["--model", "gemini-2.5-flash", "--allowed-tools", "mcp_cairn_remember", "--prompt", prompt],
    ],
  },
};

/** One conversation of one turn. Nothing of this process's environment reaches it. */
export async function converse(
  program: Program,
  prompt: string,
  { home, cwd, model }: { home: string; cwd: string; model: string },
): Promise<{ code: number; output: string }> {
  // With the mock as its proxy, a call to any other host ends on loopback.
  const proxy = { HTTPS_PROXY: model, HTTP_PROXY: model, NO_PROXY: "127.0.0.1" };
  const env = { HOME: home, PATH: "/usr/bin:/bin", ...proxy, ...program.env(model) };
  const [command = "", ...args] = program.command(prompt);
  const child = spawn(command, args, {
    cwd,
    env: env as unknown as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 90_000,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => {
      output += chunk;
    });
  const [code] = await once(child, "close");
  return { code, output };
}
