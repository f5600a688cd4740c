import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { Context } from "@/lib/core/kernel/context/context";
import { withContext } from "@/lib/core/kernel/request/scope";
import { lockAccounts } from "./rows";

/** For steps that no credential allows, only being on the machine or inside the server. */
export function asMachine<T>(
  cairn: Cairn,
  operation: string,
  work: (ctx: Context) => Promise<T>,
): Promise<T> {
  const request = { actor: { type: "job", name: "system" }, surface: "cli", operation } as const;
  return withContext(cairn, request, "atomic", async (ctx) => {
    await lockAccounts(ctx.db);
    return work(ctx);
  });
}
