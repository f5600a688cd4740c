export { explainRecall } from "./explain-recall";
export { listPrimers } from "./primers/list-primers";
export { putPrimer } from "./primers/put-primer";
export { previewRecall, recall } from "./recall";
export { getTrace } from "./traces/get-trace";
export { listTraces } from "./traces/list-traces";
export { summarizeTraces } from "./traces/summarize-traces";
