import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "@/lib/package";
import { readSettings } from "./settings";

test("with nothing set, it listens on loopback and keeps data outside the package", () => {
  const settings = readSettings({ PORT: "", DATABASE_URL: "" });
  expect(settings).toMatchObject({ port: 3000, host: "127.0.0.1", databaseUrl: undefined });
  expect(settings.limits).toMatchObject({
    keyChars: 512,
    valueBytes: 2 ** 20,
    nesting: 64,
    requestBytes: 2 ** 24,
  });
  expect(settings.dataDir.startsWith(packagePath())).toBe(false);
});

test.each([
  ["PORT", "eighty"],
  ["PORT", "70000"],
  ["CAIRN_MAX_VALUE_BYTES", "1.5e6"],
  ["CAIRN_LOG_LEVEL", "loud"],
  ["DATABASE_URL", "mysql://root:hunter2@localhost/cairn"],
  ["CAIRN_METRICS_TOKEN", "hunter2"],
])("%s=%s is refused in one line that names it and hides its value", (name, value) => {
  const read = () => readSettings({ [name]: value });
  expect(read).toThrow(new RegExp(`^${name}: expected [^\\n]+$`));
  expect(read).not.toThrow(value);
});

test("the docs list every setting that is read", () => {
  const read = new Set<string>();
  const env: Record<string, string> = { CAIRN_EMBEDDINGS: "local" };
  readSettings(
    new Proxy(env, {
      get(_, name: string) {
        read.add(name);
        return env[name];
      },
    }),
  );
  const docs = readFileSync(packagePath("docs", "settings.md"), "utf8");
  expect(read).toContain("CAIRN_DATA_DIR");
  expect([...read].filter((name) => name.startsWith("CAIRN_") && !docs.includes(`\`${name}\``))).toEqual([]);
});
