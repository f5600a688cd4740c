export { deleteSession, eraseUser } from "./erase";
export { exportUser } from "./export-user";
export { keepForUser } from "./keep-for-user";
export { getUser, listUsers } from "./list-users";
export { loadContext } from "./load-context";
export { callMemoryTool } from "./memory-tool";
export { saveTurn } from "./save-turn";
export { getSession, listSessions, putSession } from "./sessions";
export { listTraceSteps } from "./trace";
