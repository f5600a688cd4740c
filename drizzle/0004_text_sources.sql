CREATE TABLE "primer_sources" (
	"bank_id" uuid NOT NULL,
	"primer_id" uuid NOT NULL,
	"source_id" uuid NOT NULL,
	"line_hashes" text[] NOT NULL,
	CONSTRAINT "primer_sources_bank_id_primer_id_source_id_pk" PRIMARY KEY("bank_id","primer_id","source_id")
);
--> statement-breakpoint
ALTER TABLE "idempotent_replies" ADD COLUMN "subjects" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "primer_sources" ADD CONSTRAINT "primer_sources_primer" FOREIGN KEY ("bank_id","primer_id") REFERENCES "public"."memories"("bank_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "idempotent_replies_by_subject" ON "idempotent_replies" USING gin ("subjects") WITH (gin_pending_list_limit=256);--> statement-breakpoint
ALTER TABLE "primer_sources" ALTER COLUMN "bank_id" SET STATISTICS 0;--> statement-breakpoint
-- These replies do not say what they quote, so no delete could find them. Their requests still count as carried out.
UPDATE "idempotent_replies" SET "sealed" = 'forgotten';
