import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { contract, declarations } from "@/lib/contract";
import { parseJson } from "@/lib/contract/json";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { parseInput, repairInput } from "@/lib/core/kernel/request/parse-input";
import { textOf, unlessRefused } from "@/lib/testing/fuzz";
import { returnPath } from "./auth/return-path";
import { browserOrigin } from "./guards/forwarded";
import { isAllowedHost } from "./guards/hosts";
import { Groups } from "./hindsight/tags";
import { readParameters } from "./http/parameters";
import { toToolSchema } from "./mcp/json-schema";
import { tighten } from "./mcp/loose-arguments";
import { searchOf } from "./playbooks/translate";

const RUNS = { seed: 1, numRuns: 1_000 };

test("any query string is read or refused, and what is read is what was sent", () => {
  const { input } = contract.searchEntries;
  const name = fc.constantFrom(...Object.keys(input.shape), "__proto__", "constructor");
  const pairs = fc.array(fc.tuple(name, textOf("1", "-", "e9", ".", "true", ",", "all", " ", "%")), {
    maxLength: 3,
  });
  fc.assert(
    fc.property(pairs, (sent) => {
      const query = new URLSearchParams(sent);
      const read = unlessRefused(() => parseInput(input, { ...readParameters(input, query), bank: "b" }));
      if (read) {
        expect([read.search, read.tags ?? []]).toEqual([
          query.get("search") ?? undefined,
          query.getAll("tags"),
        ]);
        expect(read.limit).toBe(Number(query.get("limit") ?? 100));
      }
      unlessRefused(() => parseInput(input, searchOf("b", `http://localhost/?${query}`)));
    }),
    RUNS,
  );
});

test("a cursor reads back as its position, and a damaged one is read or refused", () => {
  const Position = z.tuple([z.string(), z.int()]);
  fc.assert(
    fc.property(
      fc.tuple(fc.string({ unit: "grapheme" }), fc.integer()),
      fc.nat(20),
      fc.string(),
      (position, at, noise) => {
        const cursor = toPage([position, position], 1, (row) => row).next_cursor!;
        expect(readCursor(cursor, Position)).toEqual(position);
        unlessRefused(() => readCursor(cursor.slice(0, at) + noise + cursor.slice(at + 1), Position));
      },
    ),
    RUNS,
  );
});

test("any arguments to any operation are taken or refused, and tightening leaves valid ones as they are", () => {
  const loose = textOf("[", "]", "{", "}", '"a"', ",", ":", "1", "true", "working", " ");
  const value = fc.oneof(loose, fc.jsonValue({ maxDepth: 2 }), fc.nat(100), fc.boolean());
  for (const [, { input, mcp }] of declarations) {
    const schema = mcp && toToolSchema(input, "input");
    const field = fc.constantFrom(...Object.keys(input.shape), "__proto__");
    const accepts = (sent: unknown) =>
      unlessRefused(() => parseInput(input, repairInput(sent, { nesting: 64, valueBytes: 2 ** 20 }).input));
    fc.assert(
      fc.property(fc.dictionary(field, value, { maxKeys: 3 }), (fields) => {
        const sent = JSON.parse(JSON.stringify({ bank: "b", ...fields }));
        const strict = accepts(sent);
        const tightened = schema && accepts(tighten(sent, schema, parseJson));
        if (strict && schema) expect(tightened).toEqual(strict);
      }),
      { seed: 1, numRuns: mcp ? 100 : 20 },
    );
  }
});

test("any tree of tag groups parses to itself, and any other JSON is refused or parsed", () => {
  const { group } = fc.letrec((tie) => ({
    group: fc.oneof(
      { maxDepth: 3 },
      fc.record({ tags: fc.array(fc.string(), { maxLength: 2 }) }),
      fc.record({ and: fc.array(tie("group"), { maxLength: 3 }) }),
      fc.record({ or: fc.array(tie("group"), { maxLength: 3 }) }),
      fc.record({ not: tie("group") }),
    ),
  }));
  fc.assert(
    fc.property(group, fc.jsonValue(), (valid, junk) => {
      expect(parseInput(Groups, [valid])).toEqual([valid]);
      unlessRefused(() => parseInput(Groups, [{ and: [valid, junk] }, { not: junk }]));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("no return path leaves this server", () => {
  fc.assert(
    fc.property(textOf("/", "\\", ".", "..", "@", ":", "\t", "%2f", "?", "other.example"), (asked) => {
      expect(new URL(returnPath(`/${asked}`), "https://cairn.example").origin).toBe("https://cairn.example");
    }),
    RUNS,
  );
});

test("no host header passes for an allowed name while it means another", () => {
  const policy = { listenHost: "127.0.0.1", allowedHosts: ["cairn.example"] };
  const rest = textOf("localhost", "cairn.example", "@", ":", "80", "/", "#", ".", ",", " ", "\\", "[", "]");
  fc.assert(
    fc.property(rest, rest, (before, after) => {
      const host = `${before}other.example${after}`;
      const origin = browserOrigin({ host }, undefined);
      if (isAllowedHost(host, policy)) expect(origin?.hostname).toMatch(/\.localhost$/);
    }),
    RUNS,
  );
});
