import { spawn } from "node:child_process";
import { once } from "node:events";
import { packagePath } from "@/lib/package";

/** The admin of every server that `startServerProcess` starts. */
export const TEST_ADMIN = {
  email: "admin@example.com",
  password: "a long test password",
  key: "cairn_test_0123456789abcdef0123456789abcdef",
};

export interface ServerProcess {
  url: string;
  apiKey: string;
  pid: number;
  /** The end of what it has printed, on both streams. */
  output(): string;
  /** Resolves to the exit code, or null if the signal ended it. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

type Env = Record<string, string | undefined>;

// Loaded into the server, so that it ends with the test that started it, however that ends.
const END_WITH_PARENT = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("disconnect", () => process.exit(1)).channel.unref();`;

/** This process's environment without the developer's own Cairn settings, which may point at real data. It downloads no model. */
export function cleanEnv(env: Env): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(CAIRN_|DATABASE_URL$|PORT$|NODE_OPTIONS$)/.test(name),
  );
  return { ...Object.fromEntries(inherited), CAIRN_EMBEDDINGS: "off", ...env } as NodeJS.ProcessEnv;
}

/** Runs the built `cairn serve` on a free port. Rejects with its output if it ends before it is ready. */
export async function startServerProcess(
  env: Env,
  command = [process.execPath, "--import", END_WITH_PARENT, packagePath("dist", "cli.js"), "serve"],
): Promise<ServerProcess> {
  const child = spawn(command[0]!, command.slice(1), {
    stdio: ["ignore", "pipe", "pipe", "ipc"],
    env: cleanEnv({
      PORT: "0",
      CAIRN_INIT_EMAIL: TEST_ADMIN.email,
      CAIRN_INIT_PASSWORD: TEST_ADMIN.password,
      CAIRN_INIT_KEY: TEST_ADMIN.key,
      ...env,
    }),
  });
  const exited = once(child, "close");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout!, child.stderr!]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output = (output.length > 2_000_000 ? output.slice(-1_000_000) : output) + text;
        const address = /Cairn is running at (\S+)/.exec(text)?.[1];
        if (address) resolve(address);
      });
    }
    exited.then(([code]) => reject(new Error(`The server ended with code ${code}:\n${output}`)), reject);
  });
  return {
    url,
    apiKey: TEST_ADMIN.key,
    pid: child.pid!,
    output: () => output,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}

/** Runs the built `cairn` command to its end. */
export async function runCli(args: string[], env: Env = {}, input?: string, cwd?: string) {
  const child = spawn(process.execPath, [packagePath("dist", "cli.js"), ...args], {
    env: cleanEnv(env),
    cwd,
  });
  child.stdin.end(input);
  const result = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      result[name] += text;
    });
  }
  const [code] = await once(child, "close");
  return { ...result, code: code as number };
}
