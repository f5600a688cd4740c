import { CairnError } from "@/lib/contract/errors";
import type { ImportProgress } from "@/lib/contract/schemas/transfer";
import type { Limits } from "@/lib/core/kernel/settings/settings";
import { settleSaved } from "../formats/forgetting";
import { readFile } from "../formats/read-file";
import type { Spool } from "../input/spool";
import { UnpacksTooLarge, type UploadedFile, unpack } from "../input/unpack";
import type { Item } from "../items";
import { FileProblem, quote } from "../problems";
import { Reading } from "../reading";
import { checkItem } from "./check-item";
import type { Stage } from "./stage";

export function importTooLarge(what: string, { importBytes }: Limits): CairnError {
  return new CairnError(
    "too_large",
    `${what} more than ${importBytes} bytes. Split it, or raise CAIRN_MAX_IMPORT_BYTES.`,
  );
}

interface Checking {
  reading: Reading;
  stage: Stage;
  limits: Limits;
  /** For archives inside the archive. */
  scratch: Spool;
  onProgress: (progress: ImportProgress) => void;
}

/** Reads and checks the whole upload before the database is touched. */
export async function checkUpload(upload: Spool, checking: Checking): Promise<void> {
  const { reading, stage, limits } = checking;
  try {
    await stageFiles(upload, checking);
  } catch (error) {
    if (error instanceof UnpacksTooLarge) throw importTooLarge("The archive unpacks to", limits);
    if (!(error instanceof FileProblem)) throw error;
    reading.fail(error);
  }
  if (reading.problems.length === 0 && stage.count === 0) {
    const reasons = reading.warnings.map(({ message }) => message);
    const fix = 'It needs at least one record with a value, such as {"value": "Likes tea"}.';
    reading.problems.push(
      [upload.size === 0 ? "The file is empty." : "The file holds no memories.", ...reasons, fix].join(" "),
    );
  }
  if (reading.problems.length === 0) {
    for (const name of reading.columns.missing.slice(0, 10))
      reading.problems.push(
        `columns: the file has no column ${quote(name)}. Write the name as the file does.`,
      );
  }
  if (reading.problems.length > 0) {
    const { problems } = reading;
    const columns = reading.columns.listed;
    throw new CairnError("invalid_input", [...problems, "Nothing was imported."].join("\n"), {
      problems,
      ...(columns.length > 0 && { columns }),
    });
  }
}

async function stageFiles(
  upload: Spool,
  { reading, stage, limits, scratch, onProgress }: Checking,
): Promise<void> {
  const { files, size, isZip } = await unpack(upload, reading, limits.importBytes, scratch);
  let done = 0;
  function onRead(length: number): void {
    stage.allowFor(length);
    done = Math.min(size, done + length);
    onProgress({ phase: "checking", done, total: size });
  }

  async function add(item: Item): Promise<void> {
    for (const checked of reading.record(item.line, () => [checkItem(item, reading, limits)]))
      await stage.add(checked);
    if (stage.count + stage.repeatCount + reading.saved.length > limits.importRecords) {
      const fix = "Split it, or raise CAIRN_MAX_IMPORT_RECORDS.";
      throw new CairnError("too_large", `The file has more than ${limits.importRecords} records. ${fix}`);
    }
  }

  for (const file of files) {
    reading.entry = isZip ? file.name : undefined;
    reading.line = undefined;
    if (file.isAttachment && !(await startsWithRecord(file, reading)))
      reading.warn("A file among the notes holds no memories and was not read.");
    else for await (const item of readFile(file, reading, onRead)) await add(item);
  }
  for (const { entry, item } of await settleSaved(reading.saved.splice(0))) {
    reading.entry = entry;
    await add(item);
  }
}

async function startsWithRecord(file: UploadedFile, { options }: Reading): Promise<boolean> {
  try {
    for await (const _item of readFile(file, new Reading(options), () => {})) return true;
  } catch (error) {
    if (!(error instanceof FileProblem)) throw error;
  }
  return false;
}
