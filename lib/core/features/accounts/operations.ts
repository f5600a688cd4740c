export { changePassword } from "./change-password";
export { inviteAccount } from "./invite-account";
export { listAccounts } from "./list-accounts";
export { getOwnAccount, renameOwnAccount, signOutEverywhere } from "./own-account";
export { readAccountLink } from "./read-link";
export { redeemAccountLink } from "./redeem-link";
export { setUpAdmin } from "./set-up-admin";
export { updateAccount } from "./update-account";
