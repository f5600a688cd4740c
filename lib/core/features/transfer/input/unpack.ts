import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { type Choice, chooseFiles, filesThatInclude, MARKDOWN_NAME } from "@/lib/contract/import-files";
import { findIncluded } from "@/lib/contract/import-includes";
import { FileProblem } from "../problems";
import { Reading } from "../reading";
import { decode } from "./decode";
import type { Spool } from "./spool";
import { type ByteSource, MAX_ENTRIES, unpacked, zipEntries } from "./zip-entries";

export interface UploadedFile extends ByteSource {
  /** A rule file includes it, so it is prose whatever its name. */
  isIncluded?: boolean;
  /** It lies among notes, so it may be a table or settings that hold no memories. */
  isAttachment?: boolean;
}

interface Unpacked {
  files: UploadedFile[];
  /** Their bytes together. */
  size: number;
  isZip: boolean;
}

interface Budget {
  left: number;
}

export class UnpacksTooLarge extends Error {}

const SEARCHED_FOR_INCLUDES = 1024 * 1024;
const MAX_ZIP_DEPTH = 3;
const byName = new Intl.Collator("en", { numeric: true }).compare;

/** The files in an upload: itself, or those of a zip. Gzipped ones are opened too, and zips inside it on `scratch`. */
export async function unpack(
  upload: Spool,
  reading: Reading,
  maxBytes: number,
  scratch?: Spool,
): Promise<Unpacked> {
  const isZip = /^504b(0304|0506)/.test((await upload.read(0, 4)).toString("hex"));
  const whole: UploadedFile = { name: reading.options.file_name ?? "", bytes: () => upload.chunks() };
  const budget = { left: maxBytes };
  const files: UploadedFile[] = [];
  for (const source of isZip ? await filesOfZip(upload, reading, maxBytes, scratch) : [whole]) {
    const opened = (await isGzip(source)) ? gunzipped(source) : source;
    if (opened !== whole) await spend(opened, budget);
    files.push(opened);
    reading.paths.add(opened.name);
  }
  return { files, size: maxBytes - budget.left || upload.size, isZip };
}

/** Unpacks once, since the sizes that an archive declares can be false. */
async function spend(source: ByteSource, budget: Budget, copy?: Spool): Promise<void> {
  for await (const chunk of source.bytes()) {
    budget.left -= chunk.length;
    if (budget.left < 0) throw new UnpacksTooLarge();
    await copy?.append(chunk);
  }
}

async function isGzip(source: ByteSource): Promise<boolean> {
  for await (const chunk of source.bytes()) return chunk[0] === 0x1f && chunk[1] === 0x8b;
  return false;
}

function gunzipped(source: UploadedFile): UploadedFile {
  return {
    ...source,
    name: source.name.replace(/\.gz$/i, ""),
    bytes: () => unpacked(async () => pipeline(Readable.from(source.bytes()), createGunzip(), () => {})),
  };
}

async function filesOfZip(
  upload: Spool,
  reading: Reading,
  maxBytes: number,
  scratch?: Spool,
): Promise<UploadedFile[]> {
  const choose = (entries: ByteSource[]): Choice =>
    chooseFiles(
      entries.map(({ name }) => name),
      reading.options.format === "markdown" && entries.some(({ name }) => MARKDOWN_NAME.test(name)),
    );
  const budget = { left: maxBytes };
  let entries = await zipEntries(upload);
  let choice = choose(entries);
  for (let depth = 1; scratch && depth < MAX_ZIP_DEPTH && choice.kind === "files"; depth += 1) {
    entries = await withInnerZipsOpened(entries, scratch, budget);
    choice = choose(entries);
  }

  const files = new Map(
    entries.filter(({ name }) => !name.endsWith("/")).map((entry) => [entry.name, entry]),
  );
  const included = new Set(
    await findIncluded(filesThatInclude(choice), {
      has: (path) => files.has(path),
      read: (path) => startOf(files.get(path) as ByteSource, reading, budget),
    }),
  );
  const wanted = new Set([...choice.paths, ...included]);
  const notRead =
    choice.kind === "project"
      ? "A file that is neither a rule file nor included by one was not read. Set the format to Markdown to read every note."
      : "A file in the archive holds no further memories and was not read.";
  for (const name of files.keys()) if (!wanted.has(name)) reading.warn(notRead, name);
  return entries
    .filter(({ name }) => wanted.has(name))
    .map((entry) => ({
      ...entry,
      isIncluded: included.has(entry.name),
      isAttachment: choice.kind === "notes" && !MARKDOWN_NAME.test(entry.name),
    }))
    .sort((a, b) => byName(a.name, b.name));
}

/** A large ChatGPT export is a zip of zips. Each inner one is read as a folder of its name. */
async function withInnerZipsOpened(
  entries: ByteSource[],
  scratch: Spool,
  budget: Budget,
): Promise<ByteSource[]> {
  const isZip = ({ name }: ByteSource): boolean => /\.zip$/i.test(name);
  const opened = entries.filter((entry) => !isZip(entry));
  for (const zip of entries.filter(isZip)) {
    const start = scratch.size;
    await spend(zip, budget, scratch);
    const inner = await zipEntries(scratch, start, MAX_ENTRIES - opened.length).catch((error: unknown) => {
      throw error instanceof FileProblem ? new FileProblem(`${zip.name}: ${error.message}`) : error;
    });
    for (const entry of inner) opened.push({ ...entry, name: `${zip.name.slice(0, -4)}/${entry.name}` });
  }
  return opened;
}

/** A file that is not text has no includes. Its reader says what is wrong with it. */
async function startOf(source: ByteSource, { options }: Reading, budget: Budget): Promise<string> {
  await spend(source, budget);
  let text = "";
  try {
    for await (const chunk of (await decode(source, new Reading(options))).chunks()) {
      text += chunk;
      if (text.length > SEARCHED_FOR_INCLUDES) break;
    }
  } catch (error) {
    if (!(error instanceof FileProblem)) throw error;
  }
  return text;
}
