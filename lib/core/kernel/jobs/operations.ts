export { discardJobs, listJobs, retryJobs } from "@/lib/core/features/status/manage-jobs";
