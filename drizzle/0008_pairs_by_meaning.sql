CREATE TABLE "pending_pairs_by_meaning" (
	"bank_id" uuid NOT NULL,
	"memory_id" uuid NOT NULL,
	"turn" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "pending_pairs_by_meaning_bank_id_memory_id_pk" PRIMARY KEY("bank_id","memory_id")
);
--> statement-breakpoint
ALTER TABLE "pending_pairs_by_meaning" ADD CONSTRAINT "pending_pairs_by_meaning_memory" FOREIGN KEY ("bank_id","memory_id") REFERENCES "public"."memories"("bank_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pending_pairs_by_meaning" ALTER COLUMN "bank_id" SET STATISTICS 0;--> statement-breakpoint
-- Vectors that are already stored are compared in the background. One that is missing is marked when it comes.
INSERT INTO "pending_pairs_by_meaning" ("bank_id", "memory_id")
SELECT "bank_id", "memory_id" FROM "pending_pairs";
