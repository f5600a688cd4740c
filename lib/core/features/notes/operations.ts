export { getLineage } from "./lineage";
export { findNote, getNote, listNotes } from "./list-notes";
export { saveNote } from "./save-note";
export { searchNotes } from "./search-notes";
export { setNoteStatus } from "./set-note-status";
