// Record blocks. Each replaces an earlier one of the same two texts.
CALL () {
  MATCH (earlier:BlockedPair) WHERE [earlier.word, earlier.other] IN $pairs
  DELETE earlier
}
UNWIND $rows AS row
CREATE (block:BlockedPair)
SET block = row
