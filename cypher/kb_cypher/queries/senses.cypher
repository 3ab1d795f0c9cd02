// The senses of a word, commonest first, and then those that a reviewer accepted it for.
// :param word => "bug"
MATCH (word:Word {name: $word})-[sense:IN_SYNSET|REVIEWED]->(synset:Synset)
WITH word, synset, min(sense.rank) AS rank
WHERE rank IS NOT NULL OR latest_verdict(word, synset) = 'accept'
RETURN word.id AS word, rank, synset.name AS synset, synset.definition AS definition,
       EXISTS { (word)-[:IN_SYNSET {offensive: true}]->(own) WHERE own = synset OR rank IS NULL } AS offensive
ORDER BY word, rank, synset
