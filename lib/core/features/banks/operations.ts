export { createBank } from "./create-bank";
export { deleteBank } from "./delete-bank";
export { getBank } from "./get-bank";
export { listBanks } from "./list-banks";
export { getBankProfiles, putBankProfile } from "./profiles";
export { listShares, shareBank, unshareBank } from "./shares";
export { updateBank } from "./update-bank";
