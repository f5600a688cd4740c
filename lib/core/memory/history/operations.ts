export { listVersions } from "./list-versions";
export { listRecentChanges } from "./recent-changes";
export { restoreVersion } from "./restore-version";
