export { deleteExpiredFacts } from "./delete-expired-facts";
export { deleteFact, getFact, listAllFacts, listFacts, setFact } from "./facts";
export { retain } from "./retain";
