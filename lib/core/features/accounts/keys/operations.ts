export { createKey } from "./create-key";
export { getKey } from "./get-key";
export { listAllKeys, listKeys } from "./list-keys";
export { revokeKey } from "./revoke-key";
export { rotateKey } from "./rotate-key";
export { updateKey } from "./update-key";
