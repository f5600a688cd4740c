import { readProfile, replaceProfile } from "@/lib/core/features/banks/profiles";
import { digestOf, findSetAside } from "@/lib/core/memory/history/set-aside";
import type { Part } from "./part";

/** A bank has one profile, so there is at most one undo. */
export const profilePart: Part = {
  async find(ctx, wanted) {
    const state = digestOf(await readProfile(ctx));
    return wanted.filter(({ from }) => from === state);
  },

  async put(ctx, [undo]) {
    const earlier = undo?.to && (await findSetAside(ctx, "profile", ctx.bank.id, undo.to));
    if (earlier) await replaceProfile(ctx, earlier);
  },
};
