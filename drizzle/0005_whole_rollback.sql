CREATE TABLE "set_aside" (
	"bank_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"owner_id" uuid NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"contents" jsonb NOT NULL,
	CONSTRAINT "set_aside_bank_id_kind_owner_id_name_pk" PRIMARY KEY("bank_id","kind","owner_id","name")
);
--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "batch_id" uuid;--> statement-breakpoint
ALTER TABLE "set_aside" ADD CONSTRAINT "set_aside_bank_id_banks_id_fk" FOREIGN KEY ("bank_id") REFERENCES "public"."banks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "set_aside" ALTER COLUMN "bank_id" SET STATISTICS 0;
