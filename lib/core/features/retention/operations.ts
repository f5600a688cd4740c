export { previewDefaultRetention, previewRetention } from "./preview";
export { getDefaultRetention, getRetention, setDefaultRetention, setRetention } from "./settings";
export { listRetentionRuns, runRetention } from "./sweeps";
