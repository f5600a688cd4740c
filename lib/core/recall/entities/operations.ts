export { getEntity } from "./get-entity";
export { listEntities } from "./list-entities";
export { listEntityMemories } from "./list-entity-memories";
