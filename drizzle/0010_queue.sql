CREATE TABLE "found_credentials" (
	"bank_id" uuid NOT NULL,
	"source_id" uuid NOT NULL,
	"source" text NOT NULL,
	"finding_ids" text[] NOT NULL,
	"rules" text[] NOT NULL,
	"is_in_key" boolean NOT NULL,
	"checked_at" timestamp(3) with time zone NOT NULL,
	CONSTRAINT "found_credentials_bank_id_source_id_pk" PRIMARY KEY("bank_id","source_id")
);
--> statement-breakpoint
CREATE TABLE "junk_memories" (
	"bank_id" uuid NOT NULL,
	"memory_id" uuid NOT NULL,
	CONSTRAINT "junk_memories_bank_id_memory_id_pk" PRIMARY KEY("bank_id","memory_id")
);
--> statement-breakpoint
CREATE TABLE "pending_surveys" (
	"bank_id" uuid PRIMARY KEY NOT NULL,
	"since" timestamp(3) with time zone,
	"turn" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "hourly_use" (
	"account_id" uuid NOT NULL,
	"hour" timestamp(3) with time zone NOT NULL,
	"writes" integer NOT NULL,
	"recalls" integer NOT NULL,
	"empty_recalls" integer NOT NULL,
	"counted_to" timestamp(3) with time zone NOT NULL,
	CONSTRAINT "hourly_use_account_id_hour_pk" PRIMARY KEY("account_id","hour")
);
--> statement-breakpoint
ALTER TABLE "pairs" ADD COLUMN "is_dormant" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "found_credentials" ADD CONSTRAINT "found_credentials_bank_id_banks_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."banks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "junk_memories" ADD CONSTRAINT "junk_memories_memory" FOREIGN KEY ("bank_id","memory_id") REFERENCES "public"."memories"("bank_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pending_surveys" ADD CONSTRAINT "pending_surveys_bank_id_banks_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."banks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "hourly_use" ADD CONSTRAINT "hourly_use_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "hourly_use_by_count" ON "hourly_use" USING btree ("counted_to");--> statement-breakpoint
CREATE INDEX "pairs_awake" ON "pairs" USING btree ("bank_id") WHERE is_on_one_branch and not is_dormant;--> statement-breakpoint
CREATE INDEX "task_states_halted" ON "task_states" USING btree ("bank_id") WHERE status in ('failed', 'blocked', 'running') and subtasks = 0 and parent_key is not null;--> statement-breakpoint
ALTER TABLE "junk_memories" ALTER COLUMN "bank_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "found_credentials" ALTER COLUMN "bank_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "pending_surveys" ALTER COLUMN "bank_id" SET STATISTICS 0;--> statement-breakpoint
UPDATE "pairs" SET "is_dormant" = true WHERE EXISTS (
  SELECT FROM "memories" WHERE "memories"."bank_id" = "pairs"."bank_id"
    AND "memories"."id" IN ("pairs"."older_id", "pairs"."newer_id") AND ("is_archived" OR "is_withheld"));--> statement-breakpoint
-- What is already stored is searched for credentials and junk in the background.
INSERT INTO "pending_surveys" ("bank_id") SELECT "id" FROM "banks";
