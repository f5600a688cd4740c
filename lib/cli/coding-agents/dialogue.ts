import { createInterface } from "node:readline";
import type { Command } from "commander";
import { inert } from "@/lib/cli/output";
import { CairnError } from "@/lib/contract/errors";

export interface Dialogue {
  /** Under --json it goes to standard error, and the result alone to standard output. */
  say(text: string): void;
  /** With --yes, it asks nothing. */
  agrees(question: string): Promise<boolean>;
  close(): void;
}

export function openDialogue(command: Command): Dialogue {
  const { json, yes } = command.optsWithGlobals();
  const output = json ? process.stderr : process.stdout;
  let input: ReturnType<typeof createInterface> | undefined;
  let lines: AsyncIterator<string> | undefined;
  return {
    say: (text) => void output.write(`${inert(text)}\n`),
    async agrees(question) {
      if (yes) return true;
      output.write(`${inert(question)} [Y/n] `);
      input ??= createInterface({ input: process.stdin });
      lines ??= input[Symbol.asyncIterator]();
      const { done, value } = await lines.next();
      if (done)
        throw new CairnError(
          "invalid_input",
          "No answer came, so nothing was changed. Add --yes to go ahead.",
        );
      return /^(y|yes|)$/i.test(value.trim());
    },
    close: () => input?.close(),
  };
}

export function bulleted(lines: string[]): string {
  return lines.map((line) => `  - ${line}`).join("\n");
}
