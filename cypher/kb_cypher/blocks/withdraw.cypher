// Take back the blocks of some pairs of texts.
MATCH (block:BlockedPair) WHERE [block.word, block.other] IN $pairs
DELETE block
