// The blocks, oldest first. One that is being deleted reads as null, and is left out.
MATCH (block:BlockedPair)
WITH [block.word, block.other, toString(coalesce(block.one_way, false)), coalesce(block.by, ''),
      toString(coalesce(block.at, '')), coalesce(block.note, '')] AS row
WHERE none(cell IN row WHERE cell IS NULL)
ORDER BY row[4], row[0], row[1]
RETURN collect(row) AS blocks
