import type { z } from "zod";
import type { Declaration } from "@/lib/contract/declare";
import type { JsonSchema } from "./json-schema";

export type Arguments = Record<string, unknown>;

/** What the connection supplies to a call, in place of the model. */
export interface Bound {
  bank?: string;
  user?: string;
  session?: string;
  /** The git branch that the caller works on. `recall` also gives the memories that are tied to it. */
  branch?: string;
}

/** How an operation looks to a model. */
export interface Tool {
  name: string;
  description: string;
  declaration: Declaration;
  /** What it acts on. A tool with `any-bank` spans all banks unless it is given one. */
  target: "bank" | "any-bank" | "user" | "account";
  /** Without the bank, user and session. */
  parameters: JsonSchema;
  result?: z.ZodType;
  /** Its result is bounded already, and is never shortened. */
  isWhole?: boolean;
  toInput(args: Arguments, bound: Bound): Arguments;
  /** What the model should know beside the result. */
  toNotes?(output: unknown): string[];
  toResult(output: unknown, input: Arguments, args: Arguments): unknown;
}
