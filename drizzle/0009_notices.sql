CREATE TABLE "notice_batches" (
	"turn" bigint PRIMARY KEY NOT NULL,
	"notices" jsonb NOT NULL
);
