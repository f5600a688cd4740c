import {
  ProtocolError,
  ProtocolErrorCode,
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
} from "@modelcontextprotocol/server";
import { contract } from "@/lib/contract";
import { CairnError } from "@/lib/contract/errors";
import { clientFor } from "@/lib/core/assemble/perform";
import { permits } from "@/lib/core/kernel/request/scope";
import type { Connection } from "./connection";
import { fitResult, withNotice } from "./fit-result";

const MEMORY_URI = /^playbook:\/\/([^/]+)\/memory$/;
const MAX_ENTRIES = 200;
/** A resource is read on purpose, and clients do not hold it to the limit of a tool's result. */
const MAX_BYTES = 200_000;
const mimeType = "application/json";

export async function listResources(
  connection: Connection,
  cursor?: string,
): Promise<{ resources: Resource[]; nextCursor?: string }> {
  const { cairn, caller, actor, bound, bank } = connection;
  if (!permits(actor, contract.searchEntries)) return { resources: [] };
  if (bound.bank !== undefined) return { resources: bank ? [toResource(bank)] : [] };
  const { banks, next_cursor } = await clientFor(cairn, caller).listBanks({ cursor });
  return { resources: banks.map(toResource), nextCursor: next_cursor ?? undefined };
}

function toResource({ id, name }: { id: string; name: string }): Resource {
  return {
    uri: `playbook://${id}/memory`,
    name,
    description: `The bank's ${MAX_ENTRIES} newest active memories.`,
    mimeType,
  };
}

export async function readResource(
  { cairn, caller, bound, bank: fixed }: Connection,
  uri: string,
): Promise<ReadResourceResult> {
  const bank = MEMORY_URI.exec(uri)?.[1];
  const isElsewhere = bound.bank !== undefined && bank !== bound.bank && bank !== fixed?.id;
  if (bank === undefined || isElsewhere) throw new ResourceNotFoundError(uri);
  try {
    const { entries } = await clientFor(cairn, caller).searchEntries({ bank, limit: MAX_ENTRIES });
    const { data, clipped, items } = fitResult(entries, MAX_BYTES);
    const more = items === undefined ? undefined : "There are more entries, which search_memory lists.";
    return { contents: [{ uri, mimeType, text: JSON.stringify(withNotice(data, [clipped, more])) }] };
  } catch (error) {
    if (!(error instanceof CairnError) || error.status >= 500) throw error;
    throw error.code === "not_found"
      ? new ResourceNotFoundError(uri)
      : new ProtocolError(ProtocolErrorCode.InvalidParams, error.message);
  }
}
