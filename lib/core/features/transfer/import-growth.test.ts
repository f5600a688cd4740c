import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { jsonLines } from "@/lib/testing/import-samples";
import { transferClient } from "@/lib/testing/transfer";

async function load(data: string, options = {}) {
  const { cairn, account, bank } = await freshBank();
  return transferClient(cairn, { type: "account", id: account.id }, bank).load(data, options);
}

test.each(["\n", "\r\n", " \n"])("a CSV's blank lines (%j) are skipped, and still counted", async (blank) => {
  const start = `key,value\n"a","Likes\n\ntea"\n${blank.repeat(200_000)}`;
  expect(await load(`${start}b,Likes gin\n`)).toMatchObject({ created: 2 });
  await expect(load(`${start}b,Likes,gin\n`)).rejects.toThrow(/^line 200005: /);
  await expect(load(`${start}b,"Likes gin\n`)).rejects.toThrow(/^line 200005: A quote/);
});

test("empty columns at the end of a CSV's header cost its rows nothing", async () => {
  expect(await load(`key,value${",".repeat(16_000)}\n${"a,tea\n".repeat(500)}`)).toMatchObject({
    created: 1,
  });
});

const long = "x".repeat(30_000);
const sections = "## Part\ntea\n".repeat(5_000);
test.each([
  ["front matter", `---\nnote: ${long}\n---\n${sections}`],
  [
    "a key's first record",
    jsonLines(
      { key: "a", value: "tea", metadata: { long } },
      ...Array.from({ length: 5_000 }, (_, value) => ({ key: "a", value })),
    ),
  ],
])("a small file that repeats %s into a huge one is refused", async (_what, data) => {
  await expect(load(data)).rejects.toMatchObject({ code: "too_large" });
});

test("front matter and column names are bounded", async () => {
  const fields = Array.from({ length: 50_000 }, (_, n) => `f${n}: 1\n`).join("");
  await expect(load(`---\n${fields}---\ntea`)).rejects.toThrow(/line 1: The front matter is over 32 KiB/);
  await expect(load(`value,${long}\ntea,1`)).rejects.toThrow(/line 1: .* too long for a column's name/);
});
