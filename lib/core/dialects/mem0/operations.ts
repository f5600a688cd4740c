export { addMem0Memories, getMem0Event } from "./add";
export { clearMem0Memories, deleteMem0Entity, deleteMem0Memories, updateMem0Memories } from "./change";
export { listMem0Entities } from "./entities";
export { getMem0History, getMem0Memory, listMem0Memories } from "./read";
export { searchMem0Memories } from "./search";
