import type { Task, TaskGraph } from "@/lib/contract/schemas/task";
import { childrenByParent } from "./layout/lay-out-plan";
import { nameOf } from "./task-look";

const STYLES = {
  running: "fill:#e9f0fc,stroke:#1f5bb5,color:#1c1c1a",
  completed: "fill:#e5f5e8,stroke:#1d6b34,color:#1c1c1a",
  failed: "fill:#fdecea,stroke:#b3261e,color:#1c1c1a",
  blocked: "fill:#fcf2dc,stroke:#85500a,color:#1c1c1a",
};

/** A plan as a Mermaid flowchart. Nodes get ids of their own, so no key is ever read as syntax. */
export function toMermaid({ plan, tasks }: TaskGraph): string {
  const ids = new Map(tasks.map((task, index) => [task.key, `t${index + 1}`]));
  const children = childrenByParent(tasks);

  function linesOf(task: Task): string[] {
    const node = `${ids.get(task.key)}["${escaped(task.description || nameOf(task))}"]`;
    const subtasks = children.get(task.key);
    if (subtasks) return [`subgraph ${node}`, ...indented(subtasks.flatMap(linesOf)), "end"];
    return [task.status === "pending" ? node : `${node}:::${task.status}`];
  }

  const edges = tasks.flatMap((task) =>
    task.depends_on.filter((key) => ids.has(key)).map((key) => `${ids.get(key)} --> ${ids.get(task.key)}`),
  );
  const styles = Object.entries(STYLES).map(([status, style]) => `classDef ${status} ${style}`);
  const nodes = (children.get(plan.key) ?? []).flatMap(linesOf);
  return ["flowchart LR", ...indented([...nodes, ...edges, ...styles])].join("\n");
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function escaped(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/["#%&:;<>`\\$*_]/g, (character) => `#${character.charCodeAt(0)};`);
}
