import { describe, expect, test } from "vitest";
import { bankWith, numbered } from "@/lib/testing/recall";
import { readQuery } from "./search/query";

describe("languages", () => {
  test("one bank finds other forms of a word in each of its languages, however short the text", async () => {
    const { keys } = await bankWith({
      ru: "Нина любит зелёную лампу",
      de: "zwei Bestellungen storniert",
      de2: "Die Rechnungen für den Kunden sind noch nicht bezahlt, weil er im Urlaub ist.",
      fr: "factures impayées",
      es: "Los pedidos de la tienda se cancelaron por un error",
      tr: "Kitapları masaya bıraktım",
      el: "Τα βιβλία είναι στο ράφι",
      ar: "وصلت السيارات أمس",
      fi: "Avaimet ovat autossa",
      en: "The caches are warmed nightly",
    });
    const expected = {
      "зелёная лампа": "ru",
      "meine Bestellung": "de",
      Rechnung: "de2",
      "what about that Rechnung?": "de2",
      "une facture impayée": "fr",
      "¿dónde está mi pedido?": "es",
      kitap: "tr",
      βιβλίων: "el",
      سيارة: "ar",
      autolla: "fi",
      "warming a cache": "en",
    };
    for (const [query, key] of Object.entries(expected))
      expect([query, await keys(query)]).toEqual([query, [key]]);
  });

  test("a word matches itself whatever language each side is taken for", async () => {
    const { keys } = await bankWith({
      de: "Wir haben den Dienst mit Docker und einer Queue gebaut",
      en: "The ferry leaves from the dock",
      short: "ci ai sdk",
      name: "Das ist nicht von Dan, sondern von einer Kundin",
      long: "Mi trabajo es en la ciudad y no en el campo",
    });
    expect(await keys("how do we use Docker")).toEqual(["de"]);
    expect(await keys("where is the dock")).toEqual(["en"]);
    expect(await keys("ci")).toEqual(["short"]);
    expect(await keys("Dan")).toEqual(["name"]);
    expect(await keys("trabajo")).toEqual(["long"]);
  });

  test("stop words and other languages' stemmers make no match", async () => {
    const { keys } = await bankWith({
      de: "Der Schlüssel ist in der Küche und nicht auf dem Tisch",
      ru: "Он был на работе и не звонил",
      en: "Use pnpm and vitest in CI",
    });
    for (const query of ["Wo ist der Bahnhof?", "он не на море", "vite"])
      expect(await keys(query)).toEqual([]);
  });
});

describe("typos", () => {
  const notes = {
    migrations: "Migrations are applied with drizzle-kit",
    tests: "Run the tests before you push",
    cluster: "Staging is a Kubernetes cluster, deployed from the main branch",
    env: "The database address is in an environment variable",
    ui: "Maria builds the React pages with Vite, as a matter of policy",
  };

  test("are corrected to the bank's words, and the reply and the trace say so", async () => {
    const { owner, recall, keys } = await bankWith(notes);
    const { results, notes: said, trace_id } = await recall("how do i run migartions");
    expect(results.map(({ key }) => key)).toContain("migrations");
    expect(said).toEqual(['Searched for "migrations" in place of "migartions".']);
    expect((await owner.getTrace({ id: trace_id })).notes).toEqual(said);

    expect(await keys("waht about migratoins")).toEqual(["migrations"]);
    for (const typo of ["kubernetis", "stagging", "clustr", "deploymnet"])
      expect(await keys(typo)).toEqual(["cluster"]);
    for (const typo of ["databse in prod", "envirnmant"]) expect(await keys(typo)).toEqual(["env"]);
  });

  test("a real word or a name that the bank lacks is left alone", async () => {
    const { recall } = await bankWith(notes);
    for (const query of [
      "marathon",
      "police",
      "brunch",
      "ask Marta",
      "preact",
      "vitest",
      "Wo ist die Mutter",
    ])
      expect(await recall(query)).toMatchObject({ results: [], notes: [] });
  });

  test("no correction comes from a memory that the recall may not return", async () => {
    const { recall } = await bankWith({
      secret: { value: "The acquisition closes soon", is_sensitive: true },
      other: { value: "Try the quokkanator", tags: ["lab"] },
    });
    expect((await recall("acquisiton")).notes).toEqual([]);
    expect((await recall("acquisiton", { include_sensitive: true })).notes).toHaveLength(1);
    expect((await recall("quokkantor", { tags: ["office"] })).notes).toEqual([]);
    expect((await recall("quokkantor", { tags: ["lab"] })).notes).toHaveLength(1);
  });
});

test("a hash or an id is found by its start, and a short hash by the whole", async () => {
  const hash = "9fceb02d0ae598e95dc970b74767f19372d61af8";
  const { keys } = await bankWith({
    commit: `The leak came in with ${hash}`,
    digits: "Reverted 4815162a3b42c0ffee4815162a3b42c0ffee0000",
    uuid: "Tenant 550e8400-e29b-41d4-a716-446655440000 is stuck",
    ulid: "Job 01ARZ3NDEKTSV4RRFFQ69G5FAV failed",
    short: "Fixed in e83c516",
    word: "We need python311",
  });
  for (const start of [hash.slice(0, 7), hash.slice(0, 12).toUpperCase(), hash])
    expect(await keys(`commit ${start}`)).toEqual(["commit"]);
  expect(await keys(hash.slice(0, 7))).toEqual(["commit"]);
  expect(await keys("4815162")).toEqual(["digits"]);
  expect(await keys("550e840")).toEqual(["uuid"]);
  expect(await keys("01ARZ3NDEK")).toEqual(["ulid"]);
  expect(await keys("e83c5163316f89bfbde7d9ab23ca2e25604af290")).toEqual(["short"]);
  expect(await keys("9fceb03 python3")).toEqual([]);
});

test("a tag is matched as long as the memory has it, but not the tags that every task writes", async () => {
  const { owner, bank, idOf, keys } = await bankWith({
    n1: { value: "Retry three times", tags: ["billing", "source:run", "scope:main", "stream:checkout"] },
  });
  expect([await keys("billing"), await keys("checkout"), await keys("run main source")]).toEqual([
    ["n1"],
    ["n1"],
    [],
  ]);
  await owner.updateMemory({ bank, id: idOf("n1"), tags: ["payments"] });
  expect([await keys("billing"), await keys("payment")]).toEqual([[], ["n1"]]);
});

describe("time", () => {
  const now = "2026-06-17T12:00:00Z";

  test.each([0, 30])("before, since and after choose a side, among %i other notes", async (others) => {
    const { keys } = await bankWith({
      ...numbered(others, (n) => ({
        value: `Note ${n} on lunch`,
        memory_at: `2025-0${1 + (n % 9)}-05T00:00:00Z`,
      })),
      jenkins: { value: "CI is on Jenkins", memory_at: "2025-01-10T00:00:00Z" },
      buildkite: { value: "As of March 2026 we run CI on Buildkite", memory_at: "2026-03-02T00:00:00Z" },
    });
    const first = async (query: string) => (await keys(query, { now }))[0];
    expect(await first("What CI did we run before March 2026?")).toBe("jenkins");
    expect(await first("Which CI since February?")).toBe("buildkite");
    expect(await first("CI after 2025, Jenkins?")).toBe("buildkite");
  });

  test("a count in words finds the memories of those weeks", async () => {
    const { keys } = await bankWith({
      a: { value: "Shipped the importer", memory_at: "2026-06-10T00:00:00Z" },
      b: { value: "Hired Ana", memory_at: "2026-05-12T00:00:00Z" },
      c: { value: "Moved offices", memory_at: "2026-05-02T00:00:00Z" },
    });
    expect((await keys("What happened in the last six weeks?", { now })).sort()).toEqual(["a", "b"]);
  });

  test.each([
    ["What CI did we run before March 2026?", true],
    ["what did we use before pnpm", true],
    ["Who was the previous owner of payments?", true],
    ["How we used to deploy", true],
    ["Where did Ana live in 2024?", true],
    ["What should I run before I commit?", false],
    ["Which tool is used to deploy?", false],
    ["What do I do first?", false],
    ["What changed since March?", false],
    ["What happened in the past six weeks?", false],
  ])("%j asks about the past: %s", (query, expected) => {
    expect(readQuery(query, new Date(now)).asksAboutPast).toBe(expected);
  });
});
