import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { CairnError } from "@/lib/contract/errors";
import { packFolder, packWithIncludes } from "./folder-source";
import { parsePlaybookUrl, pullPlaybook } from "./playbook-source";

export interface Source {
  data: AsyncIterable<Uint8Array>;
  fileName?: string;
  size?: number;
  /** The bank to use when none is named. */
  bank?: string;
  /** What the report cannot know, as it was never sent. */
  note?: string;
}

/** What `cairn import` was pointed at: a file, a folder, a playbook's address, or `-` for standard input. */
export async function openSource(argument: string, markdownOnly = false): Promise<Source> {
  if (argument === "-") return { data: process.stdin };
  if (/^https?:\/\//.test(argument)) {
    const { memoryUrl, guid } = parsePlaybookUrl(argument);
    return {
      data: pullPlaybook(memoryUrl, process.env.AGENTPLAYBOOKS_API_KEY?.trim()),
      bank: `playbook-${guid}`,
    };
  }
  const found = await stat(argument).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    throw new CairnError("not_found", `There is no file ${JSON.stringify(argument)}. Check its path.`);
  });
  const name = basename(resolve(argument));
  if (found.isDirectory()) return { ...(await packFolder(argument, markdownOnly)), bank: name };
  const bank = name.replace(/(?<=.)\.\w+(\.gz)?$/, "");
  const packed = found.isFile() ? await packWithIncludes(argument) : undefined;
  if (packed) return { data: packed, bank };
  return { data: createReadStream(argument), fileName: name, size: found.size, bank };
}
