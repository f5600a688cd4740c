export { deleteExpiredFacts } from "@/lib/core/dialects/smithers/delete-expired-facts";
export { deleteFact, getFact, listAllFacts, listFacts, setFact } from "@/lib/core/dialects/smithers/facts";
export { deleteMessages, listMessages, saveMessages } from "@/lib/core/features/threads/messages";
export {
  createThread,
  deleteThread,
  getThread,
  listAllThreads,
  listThreads,
} from "@/lib/core/features/threads/threads";
export { getLineage } from "./lineage";
export { findNote, getNote, listNotes } from "./list-notes";
export { setNoteStatus } from "./note-status";
export { saveNote } from "./save-note";
export { searchNotes } from "./search-notes";
