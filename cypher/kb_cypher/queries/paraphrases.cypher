// The paraphrases of a word, each with its best weight and the sources that hold it.
// :param word => "bug"
MATCH (word:Word {name: $word})-[edge:PARAPHRASE]-(paraphrase:Word)
WITH word, paraphrase, edge ORDER BY edge.source
RETURN word.id AS word, paraphrase.name AS paraphrase, max(edge.weight) AS weight,
       collect(DISTINCT edge.source) AS sources,
       EXISTS { (paraphrase)-[:IN_SYNSET {offensive: true}]->() } AS offensive
ORDER BY word, weight DESC, paraphrase
