export { getLineage } from "./lineage";
export { findNote, getNote, listNotes } from "./list-notes";
export { setNoteStatus } from "./note-status";
export { saveNote } from "./save-note";
export { searchNotes } from "./search-notes";
