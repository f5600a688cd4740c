export { findCredentials } from "./credentials/find-credentials";
export { getCredentialPolicy, setCredentialPolicy } from "./credentials/policy";
export { scrubCredentials } from "./credentials/scrub-credentials";
export { dismissFinding, restoreFinding } from "./dismissals";
export { findDuplicates } from "./duplicates/find-duplicates";
export { mergeDuplicates } from "./duplicates/merge-duplicates";
export { listEmptyQueries } from "./list-empty-queries";
export { listStaleMemories } from "./list-stale-memories";
