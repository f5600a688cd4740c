const NAMES: Record<string, string> = {
  rest: "REST",
  mcp: "MCP",
  cli: "CLI",
  playbooks: "playbook API",
  hindsight: "Hindsight API",
  mem0: "Mem0 API",
};

/** How a request came in, such as "via MCP". */
export function viaSurface(surface: string): string {
  return `via ${NAMES[surface] ?? surface}`;
}
