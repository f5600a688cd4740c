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
// Mem0 names every store of its self-hosted engine as a peer, and its client needs none.
execFileSync("npm", [...install, "--no-package-lock", "--legacy-peer-deps"], {
  ...options,
  cwd: `${cwd}clients`,
});

/** @param {string} folder @param {string[]} flags */
function installPython(folder, ...flags) {
  const there = { ...options, cwd: folder };
  if (!existsSync(`${folder}.venv`)) execFileSync("python3", ["-m", "venv", ".venv"], there);
  execFileSync(
    `${folder}.venv/bin/pip`,
    ["install", "--quiet", "--no-compile", ...flags, "-r", "requirements.txt"],
    there,
  );
}
installPython(cwd);
// Hermes pins versions of libraries that the clients cannot use, so they have an environment of their own.
installPython(`${cwd}clients/`, "--no-deps");
