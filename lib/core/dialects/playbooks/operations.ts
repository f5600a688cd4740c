export { eraseMemory } from "./erase-memory";
export { getMemoryContext } from "./get-memory-context";
export { getMemoryTree } from "./get-memory-tree";
export { promoteMemory } from "./promote-memory";
export { readMemory } from "./read-memory";
export { getMemoryHistory, searchMemory } from "./search-memory";
export { writeMemory } from "./write-memory";
