export { summarizeUse } from "./hourly-use";
export { listLearned } from "./list-learned";
export { countQueue, listQueue } from "./list-queue";
