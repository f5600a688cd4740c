export { deleteCheck } from "./delete-check";
export { listChecks } from "./list-checks";
export { saveChecks } from "./save-checks";
export { runChecks } from "./score-checks";
