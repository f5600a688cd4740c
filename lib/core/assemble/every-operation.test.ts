import { beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { declarations } from "@/lib/contract";
import { grants, PERMISSIONS } from "@/lib/contract/permissions";
import { freshAccount, freshBank } from "@/lib/testing";
import { implementationOf } from "./operations";

const SECRET = "zebra-7731";
let victim;
let stranger;
let known;
let stateBefore;

/** The smallest input that a schema accepts, aimed at the victim's bank and ids. */
function sample(schema, name = "", root = schema) {
  if (schema.$ref) return sample(root.$defs[schema.$ref.split("/").pop()], name, root);
  if (schema.anyOf ?? schema.oneOf) return sample((schema.anyOf ?? schema.oneOf)[0], name, root);
  if (schema.const !== undefined || schema.enum) return schema.const ?? schema.enum[0];
  if (schema.type === "array") return [sample(schema.items, name.replace(/s$/, ""), root)];
  if (schema.type === "integer" || schema.type === "number") return Math.max(1, schema.minimum ?? 1);
  if (schema.type === "boolean") return false;
  if (schema.type === "object") {
    const aimed = ["bank", "banks", "bank_id", "query"].filter((field) => schema.properties?.[field]);
    return Object.fromEntries(
      [...(schema.required ?? []), ...aimed].map((field) => [
        field,
        sample(schema.properties[field], field, root),
      ]),
    );
  }
  if (schema.format === "date-time") return "2026-01-01T00:00:00Z";
  return known[name] ?? (schema.format === "uuid" ? known.id : "sample".padEnd(schema.minLength ?? 0, "x"));
}

function inputFor(declaration) {
  const input = sample(z.toJSONSchema(declaration.input, { io: "input", unrepresentable: "any" }));
  return declaration.name.startsWith("key.") && input.id ? { id: known.key_id } : input;
}

async function stateOfVictim() {
  const { owner, bank } = victim;
  return [
    await owner.getBank({ bank }),
    await owner.searchEntries({ bank, scope: "all" }),
    await owner.listKeys(),
    await owner.listShares({ bank }),
  ];
}

beforeAll(async () => {
  victim = await freshBank({ name: "user-alice" });
  stranger = await freshAccount();
  const { owner, bank } = victim;
  await owner.putMemory({ bank, key: "city", value: `Oslo ${SECRET}` });
  const { id } = await owner.putMemory({ bank, key: "city", value: `Lima ${SECRET}`, tags: [SECRET] });
  const key = await victim.newKey({ name: SECRET });
  await key.agent.recall({ banks: [bank], query: `Lima ${SECRET}` });
  known = {
    bank,
    bank_id: bank,
    id,
    key: "city",
    key_id: key.id,
    user: "alice",
    query: "Lima",
    email: "someone@example.com",
  };
  stateBefore = await stateOfVictim();
});

const guarded = declarations.filter(([, { permission }]) => permission !== "anyone");

test("every declaration is implemented, and no two share a name, route or tool", () => {
  for (const [, declaration] of declarations)
    expect(implementationOf(declaration).declaration).toBe(declaration);
  const labels = declarations
    .flatMap(([, { name, http, mcp }]) => [name, http?.replace(/\{\w+\}/g, "{}"), mcp && `tool ${mcp.tool}`])
    .filter(Boolean);
  expect(labels.filter((label, index) => labels.indexOf(label) !== index)).toEqual([]);
});

describe.each(guarded)("%s", (name, declaration) => {
  test("gives a second account nothing", async () => {
    const input = inputFor(declaration);
    // An input that did not parse would be refused for the wrong reason.
    expect(declaration.input.safeParse(input).error?.issues).toBeUndefined();
    const outcome = await stranger.owner[name](input).catch((error) => error);

    expect(JSON.stringify(outcome)).not.toContain(SECRET);
    expect(outcome.status).not.toBe(500);
    if (declaration.input.shape.bank?.safeParse(undefined).success === false)
      expect([403, 404]).toContain(outcome.status);
    expect(await stateOfVictim()).toEqual(stateBefore);
  });

  test("refuses a key that has every other permission, and a caller with no key", async () => {
    const needed = declaration.proposable ? "memory:propose" : declaration.permission;
    const permissions = PERMISSIONS.filter((held) => needed === "account" || !grants([held], needed));
    const { agent } = await (await freshAccount({ role: "admin" })).newKey({ permissions });
    await expect(agent[name](inputFor(declaration))).rejects.toMatchObject({ status: 403 });

    const anonymous = await victim.anonymous[name](inputFor(declaration)).catch((error) => error);
    expect(JSON.stringify(anonymous)).not.toContain(SECRET);
    if (declaration.access !== "public") expect(anonymous.status).toBe(401);
  });
});
