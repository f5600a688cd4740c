import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "@/lib/testing/storage";
import { type Entry, FORMAT, readBackupFile, writeBackupFile } from "./file";

test("any rows read back as they were written, and any damage is refused or changes none of them", async () => {
  const path = join(await tempFolder(), "backup");
  const read = () => Readable.from(readBackupFile(path)).toArray();
  const header = { ...FORMAT, schema_version: 1, cairn_version: "1", created_at: "2026-03-01T00:00:00Z" };
  const cell = fc.option(fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\n", "\u2028", "sha256")));
  const rows = fc.array(fc.tuple(cell, cell), { maxLength: 4 });
  const scrap = fc.constantFrom("", "\n", "\nnull\n", "\n1\n", "\n{}\n", "]", '"', "x");

  await fc.assert(
    fc.asyncProperty(
      rows,
      fc.nat(),
      fc.nat(40),
      scrap,
      fc.boolean(),
      async (written, position, length, text, inside) => {
        const entries: Entry[] = [header, { table: "t", columns: ["a", "b"] }, ...written];
        await writeBackupFile(path, Readable.from([entries]));
        expect(await read()).toEqual(entries);

        const whole = inside ? gunzipSync(await readFile(path)) : await readFile(path);
        const at = position % whole.length;
        const damaged = Buffer.concat([
          whole.subarray(0, at),
          Buffer.from(text),
          whole.subarray(at + length),
        ]);
        await writeFile(path, inside ? gzipSync(damaged) : damaged);
        await read().then(
          (found) => expect(found).toEqual(entries),
          (error) => expect(error.message).toMatch(/is damaged.* Nothing was changed\.$/),
        );
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});
