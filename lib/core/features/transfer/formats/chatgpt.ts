import { isPlainObject } from "@/lib/contract/json";
import { type Fields, type Item, withoutNulls } from "../items";
import { fieldProblem, quote } from "../problems";
import type { Reading } from "../reading";
import { stableUuid } from "../values/digest";
import { readTime } from "../values/times";
import { requireObject } from "./fields";
import type { JsonFormat } from "./json-format";

export const chatGpt: JsonFormat = {
  name: "chatgpt",
  matches: (record) => "mapping" in record && !("value" in record),
  ignoresNumbers: true,
  start: (reading) => ({ read: (record, line) => readChat(requireObject(record), line, reading) }),
};

function readChat(chat: Fields, line: number, reading: Reading): Item[] {
  const branch = currentBranch(chat, reading);
  const started = chat.create_time ? readTime(chat.create_time, "create_time", reading) : undefined;
  const sourceId = chat.conversation_id ?? chat.id;
  const id = stableUuid(sourceId ? ["chatgpt", sourceId] : ["chatgpt", chat.title, started, branch[0]?.id]);
  const title = typeof chat.title === "string" ? chat.title : undefined;
  const messages: Fields[] = [];
  let time = started;

  for (const { id: nodeId, message } of branch) {
    const role = isPlainObject(message.author) ? message.author.role : undefined;
    const isSaved = role === "assistant" && message.recipient === "bio";
    const text = textOf(message.content, reading);
    if (message.create_time) time = readTime(message.create_time, "create_time", reading);
    if (text.trim() === "") continue;
    if (isSaved) {
      const metadata = withoutNulls({ source: "chatgpt", chat: title, thread_id: id });
      reading.saved.push({ text, time, metadata, entry: reading.entry, line });
    } else if (isPlainObject(message.metadata) && message.metadata.is_visually_hidden_from_conversation) {
      reading.warn("A message that ChatGPT hides from the conversation was left out.");
    } else if (role === "assistant" && (message.recipient ?? "all") !== "all") {
      reading.warn("A call from the assistant to a tool was left out.");
    } else {
      // Copies of a chat share their nodes' ids, so the thread is part of a message's id.
      messages.push(withoutNulls({ id: stableUuid([id, nodeId]), role, content: text, created_at: time }));
    }
  }
  if (messages.length === 0) {
    reading.skip("A chat with no text was skipped.");
    return [];
  }
  const metadata = withoutNulls({ source: "chatgpt", conversation_id: sourceId });
  return [
    { type: "thread", line, fields: withoutNulls({ id, title, created_at: started, metadata, messages }) },
  ];
}

/** The messages that lead to `current_node`. An edit or a regenerated answer leaves the others behind. */
function currentBranch(chat: Fields, reading: Reading): { id: string; message: Fields }[] {
  const { mapping } = chat;
  if (!isPlainObject(mapping))
    throw fieldProblem("mapping", `must be an object of nodes, but is ${quote(mapping)}.`);
  const path = new Map<string, Fields>();
  let id: unknown = chat.current_node ?? newestLeaf(mapping, reading);
  while (id !== null && id !== undefined) {
    const node = typeof id === "string" && Object.hasOwn(mapping, id) ? mapping[id] : undefined;
    const field = path.size === 0 ? "current_node" : "parent";
    if (!isPlainObject(node)) {
      if (path.size === 0)
        throw fieldProblem(field, `${quote(id)} is not in the chat's mapping. Export it again.`);
      reading.warn(
        "A chat refers to an earlier message that is not in the file, so it starts after that one.",
      );
      break;
    }
    if (path.has(String(id)))
      throw fieldProblem(field, `${quote(id)} is its own ancestor. Export the chat again.`);
    path.set(String(id), node);
    id = node.parent;
  }
  for (const [id, node] of Object.entries(mapping)) {
    if (!path.has(id) && isPlainObject(node) && node.message)
      reading.warn("A message on an abandoned branch was left out.");
  }
  return [...path]
    .reverse()
    .flatMap(([id, { message }]) => (isPlainObject(message) ? [{ id, message }] : []));
}

function newestLeaf(mapping: Fields, reading: Reading): string | undefined {
  const nodes = Object.entries(mapping).flatMap(([id, node]) => (isPlainObject(node) ? [{ id, node }] : []));
  const parents = new Set(nodes.map(({ node }) => node.parent));
  const timeOf = (node: Fields): number =>
    isPlainObject(node.message) ? Number(node.message.create_time) || 0 : 0;
  const leaves = nodes.filter(({ id }) => !parents.has(id)).sort((a, b) => timeOf(a.node) - timeOf(b.node));
  if (leaves.length > 1) reading.warn("A chat names no current message, so its newest branch was taken.");
  return leaves.at(-1)?.id;
}

function textOf(content: unknown, reading: Reading): string {
  if (!isPlainObject(content)) return "";
  const parts: unknown[] = Array.isArray(content.parts) ? content.parts : [content];
  const texts = parts.map((part) => (isPlainObject(part) ? (part.text ?? part.result) : part));
  if (texts.some((text) => typeof text !== "string")) {
    reading.warn("A part of a message that is not text, such as an image or reasoning, was left out.");
  }
  return texts.filter((text) => typeof text === "string").join("\n");
}
