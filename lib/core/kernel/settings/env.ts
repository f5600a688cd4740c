import { z } from "zod";

export type Env = Record<string, string | undefined>;

/** Reads the variables that `shape` names. An empty one counts as unset. Values stay out of errors: some are secrets. */
export function parseEnv<Shape extends z.ZodRawShape>(env: Env, shape: Shape): z.output<z.ZodObject<Shape>> {
  const given = Object.fromEntries(Object.keys(shape).map((name) => [name, env[name] || undefined]));
  const parsed = z.object(shape).safeParse(given);
  if (parsed.success) return parsed.data;
  throw new Error(parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}.`).join(" "));
}

export function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const error = `expected a whole number from ${min} to ${max}`;
  return z
    .string()
    .regex(/^\d+$/, { error })
    .transform(Number)
    .refine((value) => value >= min && value <= max, { error });
}

export function oneOf<const Choice extends string>(...choices: Choice[]): z.ZodType<Choice, Choice> {
  return z.enum(choices, { error: `expected one of ${choices.join(", ")}` });
}
