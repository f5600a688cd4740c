export { countMemories, listTags } from "./read/count-memories";
export { getMemory, getMemoryByKey } from "./read/get-memory";
export { listMemories, previewMemories } from "./read/list-memories";
export { searchEntries } from "./read/search-entries";
export { deleteMemories, deleteMemory, deleteMemoryByKey } from "./write/delete-memory";
export { putMemory, writeMemories } from "./write/put-memory";
export { updateMemories, updateMemory } from "./write/update-memory";
