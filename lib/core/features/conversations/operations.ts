export { captureTurn } from "./capture-turn";
export { getConversationContext } from "./get-context";
