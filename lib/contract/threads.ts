import { z } from "zod";
import { declare } from "./declare";
import { BankRef, Id, JsonRecord, NextCursor, PageInput } from "./schemas/common";
import { MAX_BATCH } from "./schemas/memory";
import { Message, MessageId, MessageWrite, Thread } from "./schemas/store";

const reads = { permission: "memory:read", effect: "read" } as const;
const writes = { permission: "memory:write", effect: "write" } as const;
const deletes = { permission: "memory:write", effect: "destroy" } as const;

const InBank = z.strictObject({ bank: BankRef });
const OfThread = InBank.extend({ thread_id: Id });
const Deleted = z.object({ deleted: z.int() });
const Threads = z.object({ threads: z.array(Thread), next_cursor: NextCursor });

export const createThread = declare({
  ...writes,
  name: "thread.create",
  summary: "Start a thread.",
  http: "POST /banks/{bank}/threads",
  createsBank: true,
  input: InBank.extend({ title: z.string().max(2_000).nullish(), metadata: JsonRecord.optional() }),
  output: Thread,
});

export const getThread = declare({
  ...reads,
  name: "thread.get",
  summary: "Read a thread's details.",
  http: "GET /banks/{bank}/threads/{thread_id}",
  input: OfThread,
  output: Thread,
});

export const listThreads = declare({
  ...reads,
  name: "thread.list",
  summary: "List a bank's threads in the order that they began.",
  http: "GET /banks/{bank}/threads",
  mcp: {
    tool: "list_threads",
    description: "List the conversations kept in a bank, with their titles and lengths.",
  },
  input: InBank.extend({
    search: z.string().max(255).optional().describe("Part of the title."),
    order: z.enum(["asc", "desc"]).default("asc"),
    ...PageInput,
  }),
  output: Threads,
});

export const listAllThreads = declare({
  ...reads,
  name: "thread.list_all",
  summary: "List the threads of all your namespaces, oldest first, or find one by its id.",
  http: "GET /store/threads",
  input: z.strictObject({ id: Id.optional(), ...PageInput }),
  output: Threads,
});

export const deleteThread = declare({
  ...deletes,
  name: "thread.delete",
  summary: "Delete a thread and its messages for good.",
  http: "DELETE /banks/{bank}/threads/{thread_id}",
  input: OfThread,
  output: Deleted,
});

export const saveMessages = declare({
  ...writes,
  name: "message.save_many",
  summary: "Add up to 1,000 messages to a thread, or replace them by id, all or none.",
  http: "POST /banks/{bank}/threads/{thread_id}/messages",
  input: OfThread.extend({ messages: z.array(MessageWrite).min(1).max(MAX_BATCH) }),
  output: z.object({ messages: z.array(Message) }),
});

export const listMessages = declare({
  ...reads,
  name: "message.list",
  summary: "List a thread's messages in order.",
  http: "GET /banks/{bank}/threads/{thread_id}/messages",
  mcp: {
    tool: "read_thread",
    description: "Read a conversation's messages, oldest first. Get its id from list_threads.",
  },
  input: OfThread.extend(PageInput),
  output: z.object({ messages: z.array(Message), next_cursor: NextCursor }),
});

export const deleteMessages = declare({
  ...deletes,
  name: "message.delete_many",
  summary: "Delete messages of a thread for good. Later ones move up.",
  http: "POST /banks/{bank}/threads/{thread_id}/deletions",
  input: OfThread.extend({ ids: z.array(MessageId).max(MAX_BATCH) }),
  output: Deleted,
});
