export { getBankModels } from "@/lib/core/features/status/get-bank-models";
export { getModels } from "@/lib/core/features/status/get-models";
