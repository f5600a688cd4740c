export { deleteExpiredFacts } from "./delete-expired-entries";
export { deleteFact, getFact, listAllFacts, listFacts, setFact } from "./entries";
export { retain } from "./retain";
