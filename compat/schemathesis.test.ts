import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freshBank, serveApi } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { tempFolder } from "@/lib/testing/storage";
import { runPython } from "./python";

const CHECKS =
  "not_a_server_error,response_schema_conformance,content_type_conformance,status_code_conformance";

test("generated requests find no 500, and no reply that breaks the OpenAPI file", {
  timeout: 1_500_000,
}, async () => {
  const cairn = await openTestCairn();
  onTestFinished(cairn.close);
  const { owner, bank, newKey } = await freshBank({ cairn, role: "admin" });
  const { id } = await owner.putMemory({ bank, key: "city", value: "Ada lives in Oslo" });
  const { token } = await newKey({ permissions: ["full"], protect_history: true });
  const api = await serveApi(cairn);
  onTestFinished(api.close);

  // Random ids would only ever meet 404, so requests go to a real bank and memory, which this key cannot delete.
  const cwd = await tempFolder();
  writeFileSync(
    join(cwd, "schemathesis.toml"),
    `[parameters]\n"path.bank" = "${bank}"\n"path.id" = "${id}"\n`,
  );
  const options = `--checks ${CHECKS} --phases fuzzing --mode all --seed 1 --suppress-health-check all --request-timeout 60 --no-color`;
  const { ok, output } = await runPython(
    "schemathesis",
    [
      "run",
      `${api.url}/api/openapi.json`,
      "-H",
      `Authorization: Bearer ${token}`,
      "--max-examples",
      process.env.FUZZ_EXAMPLES ?? "20",
      ...options.split(" "),
    ],
    { cwd },
  );
  expect(ok, output).toBe(true);
  const [, cases = 0] = /(\d+) generated/.exec(output) ?? [];
  expect(Number(cases), output).toBeGreaterThan(100);
  console.log(`Schemathesis sent ${cases} requests.`);
});
