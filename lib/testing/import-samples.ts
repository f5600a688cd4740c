// mem0.json was written by mem0ai 2.2.1 and mcp-memory.jsonl by @modelcontextprotocol/server-memory 2026.8.31.
// The samples below follow each product's published shape.
import { gzipSync, strToU8, zipSync } from "fflate";

export function jsonLines(...records: unknown[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

export function zip(files: Record<string, string | Uint8Array>): Uint8Array {
  const entries = Object.entries(files).map(([name, data]) => [
    name,
    typeof data === "string" ? strToU8(data) : data,
  ]);
  return zipSync(Object.fromEntries(entries));
}

function node(parent: string, role: string, text: string, extra: object = {}): object {
  const content = { content_type: "text", parts: [text] };
  return {
    parent,
    message: { author: { role }, create_time: 1_710_498_600.25, recipient: "all", content, ...extra },
  };
}

export const CHATS = [
  {
    title: "Dinner",
    conversation_id: "c1",
    create_time: 1_710_498_600,
    current_node: "answer",
    mapping: {
      root: { parent: null, message: null },
      system: node("root", "system", "Be brief", {
        metadata: { is_visually_hidden_from_conversation: true },
      }),
      first: node("system", "user", "I love steak"),
      edited: node("system", "user", "I am vegetarian"),
      saved: node("edited", "assistant", "Is vegetarian.", { recipient: "bio" }),
      answer: node("saved", "assistant", "Try a crêpe."),
    },
  },
  {
    title: "Photo",
    conversation_id: "c2",
    create_time: 1_710_585_000,
    current_node: "question",
    mapping: {
      root: { parent: null, message: null },
      question: node("root", "user", "", {
        content: {
          content_type: "multimodal_text",
          parts: [{ asset_pointer: "file-1" }, "What bird is this?"],
        },
      }),
    },
  },
];

/** A chat in which ChatGPT wrote one thing to its memory, on this day of March 2024. */
export function chatThatSaves(text: string, day: number): object {
  const create_time = Date.UTC(2024, 2, day) / 1000;
  const saved = node("root", "assistant", text, { recipient: "bio", create_time });
  return { conversation_id: `c${day}`, create_time, current_node: "saved", mapping: { root: {}, saved } };
}

export const CLAUDE_CHATS = [
  {
    uuid: "chat-1",
    name: "Crêpes",
    created_at: "2024-03-15T10:30:00.123456Z",
    chat_messages: [
      { uuid: "m1", sender: "human", text: "How thin?", created_at: "2024-03-15T10:30:01Z" },
      {
        uuid: "m2",
        sender: "assistant",
        text: "Let me think.Very.",
        content: [
          { type: "thinking", thinking: "Let me think." },
          { type: "text", text: "Very." },
        ],
        created_at: "2024-03-15T10:30:02Z",
      },
    ],
  },
  { uuid: "chat-2", name: "", created_at: "2024-03-16T10:30:00Z", chat_messages: [] },
];

export const OPENMEMORY_LINES = jsonLines(
  ...["active", "paused", "archived", "deleted"].map((state) => ({
    id: `m-${state}`,
    content: `A café memory that is ${state}`,
    metadata: {},
    created_at: "2024-03-15T10:30:00",
    updated_at: "2024-03-16T10:30:00",
    state,
    app: "editor",
    categories: ["work"],
  })),
);

export const OPENMEMORY_ZIP = zip({
  "memories.json": JSON.stringify({
    user: {},
    memories: [{ id: "m-active", content: "A copy", state: "active" }],
  }),
  "memories.jsonl.gz": gzipSync(strToU8(OPENMEMORY_LINES)),
});

export const LETTA_AGENT = {
  agents: [{ name: "helper", messages: [] }],
  blocks: [
    {
      id: "block-0",
      label: "persona",
      value: "I am terse.",
      limit: 5000,
      read_only: true,
      description: "Who I am",
    },
    { id: "block-1", label: "human", value: "Name: Renée", limit: 5000, read_only: false, tags: ["people"] },
    { id: "block-2", label: "human", value: "Name: Ola", limit: 5000, metadata: null },
  ],
};

export const CLAUDE_FOLDER = {
  "CLAUDE.md":
    "# Project\n\n## Build\nRun it:\n```sh\n# not a heading\nmake\n```\n\n## Style\nSee @docs/style.md\n",
  "memory/MEMORY.md": "# Index\n- [Testing](testing.md) — how we test\n",
  "memory/testing.md":
    "---\nname: testing\ndescription: Rule: no mocks\nmetadata:\n  type: feedback\n---\nUse a real database.\n",
  "memory/deploys.md": "Deploy on Tuesdays.\nNever on Fridays.\n",
};
