import { expect, onTestFinished, test, vi } from "vitest";
import { restoreBackup } from "@/lib/core/features/backup/restore-backup";
import { readSettings } from "@/lib/core/kernel/settings/settings";
import { openMemory } from "@/lib/embedded";
import { packagePath } from "@/lib/package";
import { shardIfCitus } from "@/lib/testing/databases";
import { createTestStorage } from "@/lib/testing/storage";

// The fixture holds the sample data, and the bank `kept`, which this key wrote. It is never written again.
const KEY = "cairn_fixture_0123456789abcdef0123456789abcdef";

test("what format 1 stored still opens whole, and takes new writes", async () => {
  const storage = await createTestStorage(undefined, { shard: false });
  onTestFinished(storage.remove);
  await restoreBackup(
    readSettings(storage.env),
    packagePath("lib", "released", "fixtures", "format-1.backup"),
  );
  await shardIfCitus(storage.env.DATABASE_URL);
  const cairn = await openMemory({ env: storage.env, apiKey: KEY });
  onTestFinished(cairn.close);
  const bank = "kept";

  const city = await cairn.getMemoryByKey({ bank, key: "city" });
  expect(city).toMatchObject({ value: { lives: "Lima 会议" }, version: 2, tags: ["home"], tier: "longterm" });
  expect((await cairn.listLinks({ bank, id: city.id })).links).toMatchObject([
    { type: "near", to_key: "sea" },
  ]);
  expect((await cairn.recall({ banks: [bank], query: "living in 会议" })).results[0].key).toBe("city");
  expect((await cairn.loadContext({ user: "ada", session: "s1" })).context_memory).toMatchObject([
    { content: "Packing today" },
  ]);
  expect(
    (await cairn.recall({ banks: ["project-sample-ferries"], query: "How long is a seat held?" })).results[0]
      .key,
  ).toBe("decisions/seat-holds");

  // Format 1 indexed no tags, so this is found only once the index has been rebuilt.
  await vi.waitFor(async () => expect((await cairn.getBank({ bank })).pending_jobs).toBe(0), 30_000);
  expect((await cairn.recall({ banks: [bank], query: "home" })).results[0].key).toBe("city");

  expect(await cairn.restoreVersion({ bank, id: city.id, version: 1 })).toMatchObject({
    value: "Oslo",
    version: 3,
  });
  expect((await cairn.recall({ banks: [bank], query: "Oslo" })).results[0].key).toBe("city");
  expect((await cairn.recall({ banks: [bank], query: "Lima" })).results).toEqual([]);
});
