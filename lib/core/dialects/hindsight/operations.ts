export { deleteDocument, retagDocument } from "./change-document";
export { getDocument, listDocuments, listTaggedMemories } from "./read-documents";
export { recallTagged } from "./recall-tagged";
export { getReceipt } from "./receipts";
export { writeDocuments } from "./write-documents";
export { writeQueryPrimer } from "./write-query-primer";
