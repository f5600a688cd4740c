export type { UserMemoryOptions } from "./chat-session";
export { memoryMiddleware } from "./middleware";
export { memoryTools } from "./tools";
export { type UserMemory, userMemory } from "./user-memory";
