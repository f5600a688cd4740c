// `npm run bench [name...] [-- --option=value]`: runs bench/<name>.bench.ts, each in a process of its own.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus, loadavg, totalmem } from "node:os";
import { packagePath } from "@/lib/package";

const SUFFIX = ".bench.ts";
// These take many minutes, so they run only when named.
const ON_REQUEST = [
  "quality",
  "conflicts",
  "race",
  "vectors",
  "faults",
  "load",
  "import-notes",
  "idle",
  "rebalance",
];

const available = readdirSync(packagePath("bench"))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const args = process.argv.slice(2);
const firstOption = args.findIndex((argument) => argument.startsWith("-"));
const named = firstOption < 0 ? args : args.slice(0, firstOption);
const options = args.slice(named.length);

const unknown = named.find((name) => !available.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${available.join(", ")}.`);
  process.exit(1);
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), ${memory}, Node ${process.version}, load ${loadavg()[0]}`,
);
for (const name of named.length > 0 ? named : available.filter((name) => !ON_REQUEST.includes(name))) {
  console.log(`\n# ${name}`);
  const file = packagePath("bench", name + SUFFIX);
  const { status } = spawnSync(process.execPath, [...process.execArgv, file, ...options], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
