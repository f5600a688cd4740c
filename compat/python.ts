import { execFile } from "node:child_process";
import { packagePath } from "@/lib/package";

/** Runs a program from the tests' Python environment to its end. */
export function runPython(
  program: string,
  args: string[],
  options: { cwd: string; env?: Record<string, string>; venv?: string },
): Promise<{ ok: boolean; output: string }> {
  const env = { ...process.env, PYTHONDONTWRITEBYTECODE: "1", ...options.env };
  return new Promise((resolve) => {
    execFile(
      packagePath("compat", options.venv ?? ".venv", "bin", program),
      args,
      { cwd: options.cwd, env, maxBuffer: 2 ** 26 },
      (error, stdout, stderr) => resolve({ ok: !error, output: stdout + stderr || String(error) }),
    );
  });
}
