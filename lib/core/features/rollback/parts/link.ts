import { type SQL, sql } from "drizzle-orm";
import { addLink, removeLink } from "@/lib/contract/memories";
import { settleWithheld } from "@/lib/core/features/notes/follow-notes";
import {
  addLinks,
  linkId,
  linkOf,
  listedLinks,
  type NewLink,
  removeLinks,
} from "@/lib/core/memory/links/links";
import { visible } from "@/lib/core/memory/rows/lookup";
import type { Part } from "./part";

const BY_HAND = [addLink.name, removeLink.name];

export const linkPart: Part = {
  async find(ctx, wanted) {
    const isVisible = (end: SQL): SQL =>
      sql`(select true from memories where ${visible(ctx)} and id = ${end})`;
    const { rows } = await ctx.db.execute<NewLink & { is_linked: true | null }>(sql`
      select from_id, type, to_id, (
        select true from links
        where bank_id = ${ctx.bank.id} and from_id = listed.from_id and type = listed.type and to_id = listed.to_id
      ) as is_linked
      from ${listedLinks(wanted.map(({ id }) => linkOf(id)))}
      where ${isVisible(sql`listed.from_id`)} and ${isVisible(sql`listed.to_id`)}`);
    const isLinked = new Map(rows.map((row) => [linkId(row), row.is_linked === true]));
    return wanted
      .filter(({ id, from }) => isLinked.get(id) === (from !== null))
      .map((undo) => {
        // A note's or a summary's links are part of it, and a link that a write cut is part of that write.
        const { from_id, to_id } = linkOf(undo.id);
        return BY_HAND.includes(undo.operation)
          ? undo
          : { ...undo, follows: [undo.to === null ? from_id : to_id] };
      });
  },

  async put(ctx, undos) {
    await removeLinks(
      ctx,
      undos.filter(({ to }) => to === null).map(({ id }) => linkOf(id)),
    );
    await addLinks(
      ctx,
      undos.filter(({ to }) => to !== null).map(({ id }) => linkOf(id)),
    );
    const superseded = undos.map(({ id }) => linkOf(id)).filter(({ type }) => type === "supersedes");
    if (superseded.length > 0)
      await settleWithheld(
        ctx,
        superseded.map(({ to_id }) => to_id),
      );
  },
};
