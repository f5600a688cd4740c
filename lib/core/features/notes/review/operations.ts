export { decideProposals } from "./decide";
export { countProposals, getProposal, listProposals } from "./list-proposals";
