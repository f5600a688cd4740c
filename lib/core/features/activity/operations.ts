export { comparePast } from "./compare-past";
export { getExposure } from "./get-exposure";
export { listAccountActivity } from "./list-account-activity";
export { listActivity } from "./list-activity";
export { summarizeActivity } from "./summarize-activity";
export { viewPast } from "./view-past";
