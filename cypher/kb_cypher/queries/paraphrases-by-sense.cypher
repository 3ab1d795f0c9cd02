// The paraphrases of a word, grouped by the sense that they fit.
// A paraphrase fits a synset if it is a member, is accepted, or is proposed and undecided.
// :param word => "bug"
// :param min_weight => 0.3
MATCH (word:Word {name: $word})-[sense:IN_SYNSET|REVIEWED]->(synset:Synset)
WITH word, synset, min(sense.rank) AS rank
WHERE rank IS NOT NULL OR latest_verdict(word, synset) = 'accept'
MATCH (word)-[:PARAPHRASE]-(paraphrase:Word)-[edge:IN_SYNSET|ATTACHED_TO|REVIEWED]->(synset)
WITH rank, synset, paraphrase, edge, latest_verdict(paraphrase, synset) AS verdict
WHERE edge:IN_SYNSET OR verdict = 'accept' OR (verdict IS NULL AND edge.weight >= $min_weight)
WITH rank, synset, paraphrase, EXISTS {
  (paraphrase)-[:IN_SYNSET {offensive: true}]->(own) WHERE own = synset OR NOT (paraphrase)-[:IN_SYNSET]->(synset)
} AS offends
ORDER BY paraphrase.name
WITH rank, synset, collect(DISTINCT paraphrase.name) AS paraphrases,
     collect(DISTINCT CASE WHEN offends THEN paraphrase.name END) AS offensive
ORDER BY synset.pos, rank, synset.name
RETURN synset.name AS synset, paraphrases, synset.definition AS definition, offensive
