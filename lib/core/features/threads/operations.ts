export { deleteMessages, listMessages, saveMessages } from "./messages";
export { createThread, deleteThread, getThread, listAllThreads, listThreads } from "./threads";
