import { z } from "zod";
import { declare } from "./declare";
import { BankRef, Id, NextCursor, PageInput } from "./schemas/common";
import { MAX_BATCH, Tags } from "./schemas/memory";
import {
  LineageEntry,
  NamespaceKind,
  Note,
  NoteFilters,
  NoteId,
  NoteStatus,
  Provenance,
} from "./schemas/store";

const reads = { permission: "memory:read", effect: "read" } as const;
const writes = { permission: "memory:write", effect: "write" } as const;

const InBank = z.strictObject({ bank: BankRef });

export const saveNote = declare({
  ...writes,
  name: "note.save",
  summary: "Save a note. A known id changes nothing and returns the stored note.",
  http: "POST /banks/{bank}/notes",
  mcp: {
    tool: "save_note",
    description:
      "Save a lesson or decision as a note. A note is never edited: to correct one, save another that names it in " +
      "`supersedes`. With status `pending` it waits for a person's review.",
  },
  createsBank: true,
  proposable: true,
  input: InBank.extend({
    id: NoteId.optional(),
    body: z.string().min(1),
    kind: z.string().min(1).max(128).optional(),
    tags: Tags.optional(),
    author: z.string().max(256).optional(),
    status: NoteStatus.default("accepted"),
    supersedes: z.array(NoteId).max(MAX_BATCH).default([]).describe("Ids of notes or memories in this bank."),
    provenance: Provenance.optional(),
  }),
  output: Note,
});

export const getNote = declare({
  ...reads,
  name: "note.get",
  summary: "Read a note, whatever its status.",
  http: "GET /banks/{bank}/notes/{id}",
  input: InBank.extend({ id: NoteId }),
  output: Note,
});

export const listNotes = declare({
  ...reads,
  name: "note.list",
  summary: "List a bank's notes, oldest first: by default, the accepted ones that nothing has replaced.",
  http: "GET /banks/{bank}/notes",
  mcp: {
    tool: "list_notes",
    description: "List a bank's current notes, oldest first, with the ids that `supersedes` takes.",
  },
  input: InBank.extend({ ...NoteFilters, ...PageInput }),
  output: z.object({ notes: z.array(Note), next_cursor: NextCursor }),
});

export const findNote = declare({
  ...reads,
  name: "note.find",
  summary: "Read a note from whichever of your namespaces holds it.",
  http: "GET /store/notes/{id}",
  input: z.strictObject({ id: NoteId }),
  output: Note,
});

export const searchNotes = declare({
  ...reads,
  name: "note.search",
  summary: "Find the notes that hold every word of a query, in all your namespaces of one kind, best first.",
  http: "POST /store/note-searches",
  input: z.strictObject({
    namespace_kind: NamespaceKind,
    namespace_id: z.string().max(255).optional(),
    query: z.string(),
    ...NoteFilters,
    limit: z.int().min(0).max(MAX_BATCH).default(20),
  }),
  output: z.object({ notes: z.array(Note) }),
});

export const setNoteStatus = declare({
  ...writes,
  name: "note.set_status",
  summary:
    "Change a note's status. Accepting it hides what it supersedes, and any other status brings that back.",
  http: "PUT /banks/{bank}/notes/{id}/status",
  input: InBank.extend({ id: NoteId, status: NoteStatus }),
  output: Note,
});

export const getLineage = declare({
  ...reads,
  name: "note.lineage",
  summary: "List what a memory replaced, what replaces it and what it was drawn from, oldest first.",
  http: "GET /banks/{bank}/memories/{id}/lineage",
  input: InBank.extend({ id: Id }),
  output: z.object({ lineage: z.array(LineageEntry) }),
});
