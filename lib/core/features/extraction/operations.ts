export { extractFacts } from "./extract-facts";
export { refreshPrimer } from "./refresh-primer";
