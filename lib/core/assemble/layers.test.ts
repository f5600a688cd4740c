import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { expect, test } from "vitest";
import { findCycle } from "@/lib/core/features/tasks/graph/find-cycle";
import { packagePath } from "@/lib/package";

/** Which folders each folder imports, where a folder is the first `depth` parts of a path. Types count too. */
function folderImports(root, depth) {
  const folderOf = (path) => dirname(path).split("/").slice(0, depth).join("/");
  const imports = new Map();
  for (const name of readdirSync(packagePath(root), { recursive: true })) {
    const path = join(root, name.replaceAll("\\", "/"));
    if (!/(?<!\.test)\.tsx?$/.test(path)) continue;
    const folder = folderOf(path);
    if (!imports.has(folder)) imports.set(folder, new Set());
    for (const [, start, rest] of readFileSync(packagePath(path), "utf8").matchAll(
      /(?:from |import\()"(@\/|\.)([^"]+)"/g,
    )) {
      const target = start === "@/" ? rest : join(dirname(path), start + rest);
      if (target.startsWith(root) && folderOf(target) !== folder) imports.get(folder).add(folderOf(target));
    }
  }
  return imports;
}

test.each([
  ["lib/core", 4],
  ["components", 2],
])("no folders of %s import each other in a circle", (root, depth) => {
  const imports = folderImports(root, depth);
  expect([...imports.values()].filter((folders) => folders.size > 0).length).toBeGreaterThan(20);
  const asTasks = [...imports].map(([key, folders]) => ({ key, parent_key: null, depends_on: [...folders] }));
  expect(findCycle(asTasks)).toBeNull();
});
