// The verdict that stands for each reviewed pair, latest first.
// :param limit => 50
MATCH (word:Word)-[review:REVIEWED]->(synset:Synset)
WHERE review.verdict IS NOT NULL
WITH DISTINCT word, synset
WITH word, synset, latest_review(word, synset) AS latest
RETURN word.name AS word, synset.name AS synset, latest.verdict AS verdict, latest.by AS by,
       latest.at AS at, latest.note AS note,
       EXISTS { (word)-[:IN_SYNSET {offensive: true}]->() } AS offensive
ORDER BY at DESC, word, synset
LIMIT $limit
