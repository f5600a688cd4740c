import type { Declaration } from "@/lib/contract/declare";
import type { Operation } from "@/lib/core/kernel/request/implement";
import * as implementations from "./implementations";

const byName = new Map(
  (Object.values(implementations) as unknown as Operation[]).map((operation) => [
    operation.declaration.name,
    operation,
  ]),
);

export function implementationOf(declaration: Declaration): Operation {
  const operation = byName.get(declaration.name);
  if (!operation)
    throw new Error(
      `${declaration.name} is declared, but lib/core/assemble/implementations.ts does not export it.`,
    );
  return operation;
}
