export { revokeAndRollBack } from "./revoke-and-roll-back";
export { rollBack } from "./roll-back";
