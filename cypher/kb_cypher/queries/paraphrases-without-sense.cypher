// The paraphrases of a word that are in none of its senses, with the senses that they are near.
// These are the ones that paraphrases-by-sense leaves out. One that is near a sense is a broader,
// narrower or similar word, as "insect" is for "bug". Those come first, and then WordNet's other words.
// `min_weight` is for the paraphrase. A proposal of `min_proposal` or more puts it in a sense.
// `junk` keeps fragments, foreign words and misprints.
// :param word => "bug"
// :param min_weight => 0.0
// :param min_proposal => 0.3
// :param junk => false
MATCH (word:Word {name: $word})-[pair:PARAPHRASE]-(paraphrase:Word)
WHERE pair.weight >= $min_weight
  AND ($junk OR paraphrase.junk IS NULL OR (paraphrase)-[:HAS_SENSE]->())
WITH word, paraphrase, max(pair.weight) AS weight
WHERE NOT EXISTS {
  MATCH (word)-[sense:IN_SYNSET|REVIEWED]->(synset:Synset)<-[edge:IN_SYNSET|ATTACHED_TO|REVIEWED]-(paraphrase)
  WHERE sense:IN_SYNSET OR latest_verdict(word, synset) = 'accept'
  WITH edge, latest_verdict(paraphrase, synset) AS verdict
  WHERE edge:IN_SYNSET OR verdict = 'accept' OR (verdict IS NULL AND edge.weight >= $min_proposal)
  RETURN edge
}
RETURN word.id AS word, paraphrase.name AS paraphrase, weight, paraphrase.in_wordnet AS in_wordnet,
       COLLECT {
         MATCH (word)-[:IN_SYNSET]->(synset)-[pointer:HYPERNYM|HYPONYM|SIMILAR_TO|ENTAILS]->()<-[:IN_SYNSET]-(paraphrase)
         RETURN DISTINCT CASE type(pointer) WHEN 'HYPERNYM' THEN 'broader than ' WHEN 'HYPONYM' THEN 'narrower than '
                         WHEN 'ENTAILS' THEN 'entailed by ' ELSE 'similar to ' END + synset.name AS near
         ORDER BY near
       } AS near,
       EXISTS { (paraphrase)-[:IN_SYNSET {offensive: true}]->() } AS offensive
ORDER BY word, near = [], in_wordnet DESC, weight DESC, paraphrase
