export { completeId } from "./complete-id";
export { correctNote } from "./correct-note";
export { listRelated } from "./list-related";
export { searchMemories } from "./search-memories";
