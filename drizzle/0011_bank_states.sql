CREATE TABLE "bank_states" (
	"bank_id" uuid PRIMARY KEY NOT NULL,
	"changed_at" timestamp(3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "bank_states" ALTER COLUMN "bank_id" SET STATISTICS 0;--> statement-breakpoint
INSERT INTO "bank_states" SELECT "id", "changed_at" FROM "banks";--> statement-breakpoint
ALTER TABLE "bank_profiles" DROP CONSTRAINT "bank_profiles_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "receipts" DROP CONSTRAINT "receipts_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "events" DROP CONSTRAINT "events_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "set_aside" DROP CONSTRAINT "set_aside_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "credential_policies" DROP CONSTRAINT "credential_policies_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "dismissed_findings" DROP CONSTRAINT "dismissed_findings_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "found_credentials" DROP CONSTRAINT "found_credentials_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "pending_surveys" DROP CONSTRAINT "pending_surveys_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "memories" DROP CONSTRAINT "memories_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "checks" DROP CONSTRAINT "checks_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "index_totals" DROP CONSTRAINT "index_totals_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "passages" DROP CONSTRAINT "passages_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "postings" DROP CONSTRAINT "postings_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "traces" DROP CONSTRAINT "traces_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "bank_retention" DROP CONSTRAINT "bank_retention_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "retention_runs" DROP CONSTRAINT "retention_runs_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "proposals" DROP CONSTRAINT "proposals_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "threads" DROP CONSTRAINT "threads_bank_id_banks_id_fk";
--> statement-breakpoint
ALTER TABLE "trace_steps" DROP CONSTRAINT "trace_steps_bank_id_banks_id_fk";
--> statement-breakpoint
DROP INDEX "traces_by_memory";--> statement-breakpoint
ALTER TABLE "bank_states" ADD CONSTRAINT "bank_states_bank_id_banks_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."banks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bank_profiles" ADD CONSTRAINT "bank_profiles_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "receipts" ADD CONSTRAINT "receipts_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "events" ADD CONSTRAINT "events_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "set_aside" ADD CONSTRAINT "set_aside_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "credential_policies" ADD CONSTRAINT "credential_policies_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "dismissed_findings" ADD CONSTRAINT "dismissed_findings_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "found_credentials" ADD CONSTRAINT "found_credentials_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pending_surveys" ADD CONSTRAINT "pending_surveys_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "checks" ADD CONSTRAINT "checks_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "index_totals" ADD CONSTRAINT "index_totals_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "passages" ADD CONSTRAINT "passages_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "postings" ADD CONSTRAINT "postings_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traces" ADD CONSTRAINT "traces_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bank_retention" ADD CONSTRAINT "bank_retention_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "retention_runs" ADD CONSTRAINT "retention_runs_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "threads" ADD CONSTRAINT "threads_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_steps" ADD CONSTRAINT "trace_steps_bank_id_bank_states_bank_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."bank_states"("bank_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "traces_by_memory" ON "traces" USING gin ("bank_id","delivered_ids") WITH (gin_pending_list_limit=256);--> statement-breakpoint
ALTER TABLE "banks" DROP COLUMN "changed_at";