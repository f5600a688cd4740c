import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Conversation, readLocomo } from "@/lib/cli/eval/locomo";

export function textOption(name: string): string | undefined {
  return process.argv.find((argument) => argument.startsWith(`--${name}=`))?.slice(name.length + 3);
}

/** Keeps the peers and the models between runs. */
export const scratch = resolve(textOption("scratch") ?? join(tmpdir(), "cairn-race"));
export const modelsFolder = join(scratch, "models");

function countOption(name: string): number | undefined {
  const text = textOption(name);
  if (text !== undefined && !/^[1-9]\d*$/.test(text))
    throw new Error(`--${name} takes a whole number from 1.`);
  return text === undefined ? undefined : Number(text);
}

/** `--conversations` keeps the last few, and `--turns` the start of each, with the questions that it answers. */
export async function readConversations(): Promise<Conversation[]> {
  const folder = textOption("locomo");
  if (!folder) throw new Error("Name the folder that holds LoCoMo's files with --locomo=FOLDER.");
  const turns = countOption("turns");
  const conversations = (await readLocomo(folder)).slice(-(countOption("conversations") ?? Infinity));
  if (!turns) return conversations;
  return conversations.map(({ bank, memories, checks }) => {
    const kept = memories.slice(0, turns);
    const keys = new Set(kept.map(({ key }) => key));
    return {
      bank,
      memories: kept,
      checks: checks.filter(({ expected }) => expected.every((key) => keys.has(key))),
    };
  });
}
