export { deleteCheck } from "./delete-check";
export { listChecks } from "./list-checks";
export { runChecks } from "./run-checks";
export { saveChecks } from "./save-checks";
