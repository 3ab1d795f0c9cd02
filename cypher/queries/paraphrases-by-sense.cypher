// The paraphrases of a word, grouped by the sense that they fit.
// A paraphrase fits a synset if it is a member, is accepted, or is proposed and undecided.
// :param word => "bug"
// :param min_weight => 0.3
MATCH (word:Word {name: $word})-[sense:IN_SYNSET]->(synset:Synset),
      (word)-[:PARAPHRASE]-(paraphrase:Word)-[edge:IN_SYNSET|ATTACHED_TO|REVIEWED]->(synset)
WITH sense, synset, paraphrase, edge,
     head(COLLECT { MATCH (paraphrase)-[r:REVIEWED]->(synset) RETURN r.verdict ORDER BY r.at DESC }) AS verdict
WHERE edge:IN_SYNSET OR verdict = 'accept' OR (verdict IS NULL AND edge.weight >= $min_weight)
WITH sense, synset, paraphrase ORDER BY paraphrase.name
WITH sense, synset, collect(DISTINCT paraphrase.name) AS paraphrases
ORDER BY synset.pos, sense.rank
RETURN synset.name AS synset, paraphrases, synset.definition AS definition
