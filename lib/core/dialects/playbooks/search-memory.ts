import * as contract from "@/lib/contract/read-tools";
import { implement } from "@/lib/core/kernel/request/implement";
import { findEntries } from "@/lib/core/memory/read/search-entries";

export const searchMemory = implement(contract.searchMemory, async (ctx, input) => ({
  entries: await findEntries(ctx, input),
}));

export const getMemoryHistory = implement(contract.getMemoryHistory, async (ctx, { key, ...search }) => ({
  entries: await findEntries(ctx, { ...search, history_key: key, scope: "all", include_children: true }),
}));
