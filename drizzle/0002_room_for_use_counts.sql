-- Every recall raises the use count of the memories it gives. With room in the row's own page, Postgres updates it
-- there and touches no index, which halves the log that a recall writes. Pages that are already full stay as they are.
ALTER TABLE "memories" SET (fillfactor = 70);
