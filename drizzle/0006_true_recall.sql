CREATE TABLE "pairs" (
	"bank_id" uuid NOT NULL,
	"older_id" uuid NOT NULL,
	"newer_id" uuid NOT NULL,
	"reason" text NOT NULL,
	"is_on_one_branch" boolean NOT NULL,
	"proposal" text,
	CONSTRAINT "pairs_bank_id_older_id_newer_id_pk" PRIMARY KEY("bank_id","older_id","newer_id")
);
--> statement-breakpoint
CREATE TABLE "pending_pairs" (
	"bank_id" uuid NOT NULL,
	"memory_id" uuid NOT NULL,
	"turn" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "pending_pairs_bank_id_memory_id_pk" PRIMARY KEY("bank_id","memory_id")
);
--> statement-breakpoint
ALTER TABLE "passages" ADD COLUMN "tokenizer" smallint DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "pairs" ADD CONSTRAINT "pairs_older" FOREIGN KEY ("bank_id","older_id") REFERENCES "public"."memories"("bank_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pairs" ADD CONSTRAINT "pairs_newer" FOREIGN KEY ("bank_id","newer_id") REFERENCES "public"."memories"("bank_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pending_pairs" ADD CONSTRAINT "pending_pairs_memory" FOREIGN KEY ("bank_id","memory_id") REFERENCES "public"."memories"("bank_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "pairs_by_newer" ON "pairs" USING btree ("bank_id","newer_id","older_id");--> statement-breakpoint
CREATE INDEX "passages_outdated" ON "passages" USING btree ("bank_id","ordinal") WHERE tokenizer < 2;--> statement-breakpoint
ALTER TABLE "pairs" ALTER COLUMN "bank_id" SET STATISTICS 0;--> statement-breakpoint
ALTER TABLE "pending_pairs" ALTER COLUMN "bank_id" SET STATISTICS 0;--> statement-breakpoint
-- What is already stored is searched for conflicts in the background.
INSERT INTO "pending_pairs" ("bank_id", "memory_id")
SELECT "bank_id", "id" FROM "memories"
WHERE "kind" <> 'primer' AND "status" IS NULL AND NOT "is_archived" AND NOT "is_withheld"
  AND ("document_id" IS NULL OR "document_position" = 0 OR starts_with("document_id", 'smithers-run-'));
