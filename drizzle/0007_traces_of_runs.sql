ALTER TABLE "traces" ADD COLUMN "run_id" text;--> statement-breakpoint
CREATE INDEX "traces_by_run" ON "traces" USING btree ("run_id","id") WHERE run_id is not null;