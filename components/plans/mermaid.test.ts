import { expect, test } from "vitest";
import { toMermaid } from "./mermaid";

const task = (key, more = {}) => ({
  key: `p/${key}`,
  parent_key: "p",
  status: "pending",
  depends_on: [],
  ...more,
});
const chart = (tasks) => toMermaid({ plan: { key: "p" }, tasks }).split("\n");

test("subtasks nest, and arrows point from a dependency to what waits for it", () => {
  const lines = chart([
    task("build"),
    task("api", { parent_key: "p/build", description: "Write the API", status: "completed" }),
    task("ship", { depends_on: ["p/build", "elsewhere"] }),
  ]);
  expect(lines.filter((line) => !line.includes("classDef"))).toEqual([
    "flowchart LR",
    '  subgraph t1["build"]',
    '    t2["Write the API"]:::completed',
    "  end",
    '  t3["ship"]',
    "  t1 --> t3",
  ]);
});

test("a description cannot leave its label", () => {
  const [, node] = chart([task("a", { description: '"]\nclick t1 <b>%%' })]);
  expect(node).toBe('  t1["#34;] click t1 #60;b#62;#37;#37;"]');
});
