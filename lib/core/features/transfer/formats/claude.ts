import { isPlainObject } from "@/lib/contract/json";
import { type Fields, type Item, withoutNulls } from "../items";
import { fieldProblem, quote } from "../problems";
import type { Reading } from "../reading";
import { stableUuid } from "../values/digest";
import { readTime } from "../values/times";
import { requireObject, requireText } from "./fields";
import type { JsonFormat } from "./json-format";

const MEMORY_FIELDS = ["conversations_memory", "project_memories"];
const BOLD_HEADING = /^\*\*([^*\n]{1,120})\*\*[ \t]*$/m;

/** Claude.ai's export: its `conversations.json`, and the summaries in its `memories.json`. */
export const claude: JsonFormat = {
  name: "claude",
  matches: (record) => !("value" in record) && ("chat_messages" in record || isMemories(record)),
  ignoresNumbers: true,
  start: (reading) => ({
    read(given, line) {
      const record = requireObject(given);
      return isMemories(record) ? readMemories(record, line, reading) : readChat(record, line, reading);
    },
  }),
};

function isMemories(record: Fields): boolean {
  return MEMORY_FIELDS.some((field) => field in record);
}

function readChat(chat: Fields, line: number, reading: Reading): Item[] {
  const timeOf = ({ created_at }: Fields): string | undefined =>
    created_at ? readTime(created_at, "created_at", reading, "utc") : undefined;
  const branch = currentBranch(chat, reading);
  const started = timeOf(chat);
  const id = stableUuid(["claude", chat.uuid ?? [chat.name, started, branch[0]]]);
  let time = started;
  const messages = branch.flatMap((message, index) => {
    const content = textOf(message, reading);
    time = timeOf(message) ?? time;
    if (content.trim() === "") return [];
    const sender = requireText(message, "sender");
    const role = sender === "human" ? "user" : sender;
    return [withoutNulls({ id: stableUuid([id, message.uuid ?? index]), role, content, created_at: time })];
  });
  if (messages.length === 0) {
    reading.skip("A chat with no text was skipped.");
    return [];
  }
  const metadata = withoutNulls({ source: "claude", conversation_id: chat.uuid });
  const title = chat.name || undefined;
  return [
    { type: "thread", line, fields: withoutNulls({ id, title, created_at: started, metadata, messages }) },
  ];
}

/** Newer exports name each message's parent, and list the messages that an edit or a retry left behind too. */
function currentBranch({ chat_messages, current_leaf_message_uuid }: Fields, reading: Reading): Fields[] {
  if (!Array.isArray(chat_messages))
    throw fieldProblem("chat_messages", `must be a list of messages, but is ${quote(chat_messages)}.`);
  const all = chat_messages.map(requireObject);
  const byId = new Map(all.filter(({ uuid }) => uuid).map((message) => [message.uuid, message]));
  if (!all.some((message) => byId.has(message.parent_message_uuid))) return all;
  const path = new Set<Fields>();
  let message = byId.get(current_leaf_message_uuid) ?? all.at(-1);
  for (; message && !path.has(message); message = byId.get(message.parent_message_uuid)) path.add(message);
  for (const other of all)
    if (!path.has(other)) reading.warn("A message on an abandoned branch was left out.");
  return [...path].reverse();
}

/** `text` runs the reasoning and placeholders for tools together with the answer, so the blocks come first. */
function textOf({ text, content, attachments, files }: Fields, reading: Reading): string {
  if ([attachments, files].some((list) => Array.isArray(list) && list.length > 0))
    reading.warn("A file that was attached to a message was left out.");
  const blocks = Array.isArray(content) ? content.filter(isPlainObject) : [];
  const texts = blocks.flatMap((block) =>
    block.type === "text" && typeof block.text === "string" ? [block.text] : [],
  );
  if (texts.length < blocks.length)
    reading.warn("A part of a message that is not text, such as an image or reasoning, was left out.");
  return blocks.length === 0 && typeof text === "string" ? text : texts.join("\n");
}

/** Each summary is a document, so that what a later export no longer says is archived. */
function readMemories(record: Fields, line: number, reading: Reading): Item[] {
  const projects = isPlainObject(record.project_memories) ? Object.entries(record.project_memories) : [];
  for (const name of Object.keys(withoutNulls(record))) {
    if (![...MEMORY_FIELDS, "account_uuid"].includes(name))
      reading.warn(`${quote(name)} of Claude's memory was not carried.`);
  }
  return [["memory", record.conversations_memory ?? ""], ...projects].flatMap(([name, summary]) => {
    if (typeof summary !== "string")
      throw fieldProblem(String(name), `must be text, but is ${quote(summary)}.`);
    const document = reading.documents.open(`claude/${name}`, reading.entry ?? "memories.json");
    const pieces = summary.replaceAll("\r\n", "\n").split(BOLD_HEADING);
    return pieces.flatMap((text, index): Item[] => {
      if (index % 2 === 1 || text.trim() === "") return [];
      const headings = pieces.slice(Math.max(0, index - 1), index);
      const fields = withoutNulls({
        key: reading.documents.uniqueKey([document, ...headings].join("/")),
        value: text.trim(),
        description: headings[0],
        document_id: document,
        metadata: { source: "claude" },
      });
      return [{ type: "memory", line, fields, section: { document, headings, links: [] } }];
    });
  });
}
