export { getBankModels } from "./get-bank-models";
export { getModels } from "./get-models";
export * from "./get-status";
export { discardJobs, listJobs, retryJobs } from "./manage-jobs";
