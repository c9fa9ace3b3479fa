-- Format 3 adds fields to documents, and the document `arranged`. No table changes, but an earlier
-- Warclerk must refuse the file, since it would take those documents for damaged.
SELECT 1
