import { and, eq, like, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/entities";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { requireMemory } from "@/lib/core/memory/rows/lookup";
import { anywhere } from "@/lib/core/memory/rows/search-text";
import { mentions } from "@/lib/db/schema/entities";
import { foldName } from "./find-entities";
import { mentionCount, summarizeEntities } from "./summarize";

const Position = z.tuple([z.int32().min(0), z.string()]);

export const listEntities = implement(contract.listEntities, async (ctx, input) => {
  const { search, kind, memory_id, limit } = input;
  const after = readCursor(input.cursor, Position);
  if (memory_id) await requireMemory(ctx, memory_id);

  const found = await summarizeEntities(ctx, {
    where: and(
      search ? like(mentions.entity, anywhere(foldName(search))) : undefined,
      kind && eq(mentions.kind, kind),
      memory_id
        ? sql`${mentions.entity} in (select entity from mentions where bank_id = ${ctx.bank.id} and memory_id = ${memory_id})`
        : undefined,
    ),
    having: after && sql`(-${mentionCount}, ${mentions.entity}) > (${-after[0]}, ${after[1]})`,
    limit: limit + 1,
  });
  const { rows, next_cursor } = toPage(found, limit, (entity) => [entity.memories, foldName(entity.name)]);
  return { entities: rows, next_cursor };
});
