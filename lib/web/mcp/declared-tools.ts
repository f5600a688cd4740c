import { declarations } from "@/lib/contract";
import type { Declaration } from "@/lib/contract/declare";
import { memoryToolParameters } from "@/lib/contract/schemas/memory-tool";
import { RESULT_SIZE } from "./fit-result";
import { toToolSchema } from "./json-schema";
import type { Tool } from "./tool";

const BOUND_FIELDS = ["bank", "user", "session", "branch"];

/** A block is never cut, so it must leave room in a result for the rest. */
const LARGEST_BLOCK = RESULT_SIZE.full / 2;

const asBareList = (output: unknown): unknown => (output as { entries: unknown[] }).entries;

/** Where a tool's own contract differs from its operation's. */
const EXCEPTIONS: Record<string, Partial<Tool>> = {
  search_memory: { result: undefined, toResult: asBareList },
  get_memory_history: { result: undefined, toResult: asBareList },
  read_memory: { isWhole: true },
  claim_task: { isWhole: true },
  load_context: {
    toInput: ({ max_tokens, ...args }, { user, session }) => ({
      ...args,
      user,
      session,
      max_tokens: typeof max_tokens === "number" ? Math.min(max_tokens, LARGEST_BLOCK) : max_tokens,
    }),
  },
  memory: { parameters: memoryToolParameters },
};

export function declaredTools(): Tool[] {
  return declarations.flatMap(([, declaration]) =>
    declaration.mcp ? [toTool(declaration, declaration.mcp)] : [],
  );
}

function toTool(
  declaration: Declaration,
  { tool: name, description }: { tool: string; description: string },
): Tool {
  const { shape } = declaration.input;
  const { properties = {}, required = [], ...rest } = toToolSchema(declaration.input, "input");
  const isChosen = (field: string): boolean => !BOUND_FIELDS.includes(field);
  return {
    name,
    description,
    declaration,
    target: "user" in shape ? "user" : "bank" in shape ? "bank" : "account",
    parameters: {
      ...rest,
      properties: Object.fromEntries(Object.entries(properties).filter(([field]) => isChosen(field))),
      required: required.filter(isChosen),
    },
    // A change that is held for review answers in another shape, so such a tool promises none.
    result: declaration.proposable ? undefined : declaration.output,
    toInput: (args, bound) => ({
      ...args,
      ...Object.fromEntries(Object.entries(bound).filter(([field]) => field in shape)),
    }),
    toResult: (output) => output,
    ...EXCEPTIONS[name],
  };
}
