import type { Client as Api } from "@/lib/contract";
import { CAPTURE_PREFIX, isCaptureBank } from "@/lib/contract/capture";
import { CairnError } from "@/lib/contract/errors";
import type { Bank } from "@/lib/contract/schemas/bank";
import { isUuid } from "@/lib/contract/schemas/common";
import type { NamedBank } from "@/lib/hooks/connections";
import type { Repository } from "./repository";

/** A bank that is there, or one to make. */
export interface BankChoice {
  name: string;
  found?: Bank;
  /** Other people can read it. */
  isShared: boolean;
  /** The description to give it, if that is new. */
  description?: string;
}

// A bank's description says which repository it is for. That is how another clone, or another person, finds it.
const MARK = "Repository: ";

function marksOf({ description }: Bank): string[] {
  return [...(description ?? "").matchAll(new RegExp(`${MARK}(\\S+)`, "g"))].map(
    ([, mark]) => mark as string,
  );
}

/** Your own first. */
export async function listAllBanks(api: Api): Promise<Bank[]> {
  const banks: Bank[] = [];
  let cursor: string | undefined;
  do {
    const page = await api.listBanks({ kinds: ["project", "other"], limit: 200, cursor });
    banks.push(...page.banks);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return banks.sort((a, b) => Number(b.role === "owner") - Number(a.role === "owner"));
}

async function isShared(api: Api, bank: Bank | undefined): Promise<boolean> {
  if (!bank) return false;
  return bank.public || bank.role !== "owner" || (await api.listShares({ bank: bank.id })).shares.length > 0;
}

function findFor({ names, marks }: Repository, banks: Bank[]): { name: string; found?: Bank } {
  const marked = banks.find((bank) => marksOf(bank).some((mark) => marks.includes(mark)));
  if (marked) return { name: marked.name, found: marked };
  const ownNamed = (name: string): Bank | undefined =>
    banks.find((bank) => bank.role === "owner" && bank.name === name);
  const isFree = (bank: Bank | undefined): boolean => !bank || marksOf(bank).length === 0;
  const name = names.find((one) => isFree(ownNamed(one))) ?? (names.at(-1) as string);
  return { name, found: ownNamed(name) };
}

export async function chooseProjectBank(
  api: Api,
  banks: Bank[],
  repository: Repository,
  named: string | undefined,
): Promise<BankChoice> {
  const { name, found } =
    named === undefined
      ? findFor(repository, banks)
      : { name: named, found: banks.find((bank) => bank.id === named || bank.name === named) };
  if (!found && isUuid(name))
    throw new CairnError(
      "not_found",
      `No bank ${name} is within this key's reach. Name another with --bank.`,
    );
  if (isCaptureBank(found ?? { name }) || name.startsWith("user-"))
    throw new CairnError("invalid_input", `--bank: ${name} is not a project's bank. Name another.`);

  const [mark = ""] = repository.marks;
  const isToMark = !found || (found.role === "owner" && !marksOf(found).includes(mark));
  const description = isToMark ? [found?.description, MARK + mark].filter(Boolean).join("\n") : undefined;
  return { name: found?.name ?? name, found, description, isShared: await isShared(api, found) };
}

export async function chooseCaptureBank(api: Api, banks: Bank[], project: BankChoice): Promise<BankChoice> {
  // A bank that is shared with you can have the name of one of your own.
  const suffix = project.found && project.found.role !== "owner" ? `-${project.found.id.slice(0, 8)}` : "";
  const name = CAPTURE_PREFIX + project.name.slice(0, 200) + suffix;
  const found = banks.find((bank) => bank.role === "owner" && bank.name === name);
  if (await isShared(api, found)) {
    throw new CairnError(
      "conflict",
      `Others can read the bank ${name}. Make it private, or add --no-capture.`,
    );
  }
  const description = found ? undefined : `Your conversations with coding agents about ${project.name}.`;
  return { name, found, description, isShared: false };
}

export async function makeBank(api: Api, { name, found, description }: BankChoice): Promise<NamedBank> {
  if (found && description) await api.updateBank({ bank: found.id, description });
  return { id: (found ?? (await api.createBank({ name, description }))).id, name };
}
