// How the time to import a folder of notes grows with the folder. Each size gets a fresh server and database.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packFolder } from "@/lib/cli/import/folder-source";
import { milliseconds, option, target } from "./support/measure";
import { withServer } from "./support/server";
import { generateMemory, seeded } from "./support/text";

const FOLDERS = 20;

function writeVault(root: string, count: number): void {
  const random = seeded(1);
  mkdirSync(join(root, ".obsidian"), { recursive: true });
  for (let n = 0; n < FOLDERS; n += 1) mkdirSync(join(root, `area ${n}`));
  for (let n = 0; n < count; n += 1) {
    const note = [
      `---\ndate: 2024-03-${10 + (n % 19)}\ntags: [topic-${n % 50}]\n---`,
      `${generateMemory(random, n).value} See [[Note ${(n + 1) % count}]].`,
      `## Details\n${generateMemory(random, n).value} See [[Note ${(n + 2) % count}#Details]].`,
    ];
    writeFileSync(join(root, `area ${n % FOLDERS}`, `Note ${n}.md`), note.join("\n"));
  }
}

function measure(count: number): Promise<number> {
  const root = mkdtempSync(join(tmpdir(), "cairn-notes-"));
  writeVault(join(root, "warm-up"), Math.min(count, 100));
  writeVault(join(root, "vault"), count);
  return withServer(async ({ api }) => {
    const load = async (bank: string) =>
      api.importFile({ bank, data: (await packFolder(join(root, bank), false)).data });
    await load("warm-up");
    const elapsed = await milliseconds(async () => {
      const { created, links } = await load("vault");
      if (created !== 2 * count || links !== 2 * count)
        throw new Error(`${count} notes gave ${created} memories and ${links} links.`);
    });
    console.log(`${count} notes: ${(elapsed / 1000).toFixed(1)} s`);
    return elapsed;
  }).finally(() => rmSync(root, { recursive: true }));
}

const size = option("notes", 10_000);
// The small size runs before and after the large one, so that a change in the machine's load falls on both.
const before = await measure(size / 10);
const large = await measure(size);
const after = await measure(size / 10);

target("import time, ten times the notes", large / ((before + after) / 2), { atMost: 12 });
