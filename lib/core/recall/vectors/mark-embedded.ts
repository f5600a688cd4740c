import type pg from "pg";
import { CAPTURE_PREFIX } from "@/lib/contract/capture";
import { runDocumentId } from "@/lib/contract/task-digest";

// It leaves out the turns of chats and the chunks of files, which are most of a large bank. The job checks the rest.
const MARK = `
  insert into pending_pairs_by_meaning (bank_id, memory_id)
  select $1, memories.id from unnest($2::uuid[]) embedded(id),
    lateral (select * from memories where bank_id = $1 and id = embedded.id limit 1) memories
  where (document_id is null or document_position = 0 or starts_with(document_id, $3))
    and not starts_with((select name from banks where id = $1), $4)
  on conflict (bank_id, memory_id) do update set turn = pending_pairs_by_meaning.turn + 1`;

/** Has these memories wait for the search for conflicts by meaning, in the transaction that stores their vectors. */
export async function markEmbedded(client: pg.ClientBase, bankId: string, ids: string[]): Promise<void> {
  await client.query(MARK, [bankId, ids, runDocumentId(""), CAPTURE_PREFIX]);
}
