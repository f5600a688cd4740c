export { previewDefaultRetention, previewRetention } from "./preview";
export { listRetentionRuns, runRetention } from "./runs";
export { getDefaultRetention, getRetention, setDefaultRetention, setRetention } from "./settings";
