export * from "./get-status";
