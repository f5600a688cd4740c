// Installs the other products that these tests drive Cairn with. They are large, so they stay out of the main install.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const cwd = fileURLToPath(new URL(".", import.meta.url));
const options = /** @type {const} */ ({ cwd, stdio: "inherit" });

const install = ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
execFileSync("npm", install, options);
// These three take 750 MB.
if (process.env.CAIRN_TEST_AGENTS)
  execFileSync("npm", [...install, "--no-package-lock"], { ...options, cwd: `${cwd}coding-agents` });
if (!existsSync(`${cwd}.venv`)) execFileSync("python3", ["-m", "venv", ".venv"], options);
execFileSync(
  `${cwd}.venv/bin/pip`,
  ["install", "--quiet", "--no-compile", "-r", "requirements.txt"],
  options,
);
