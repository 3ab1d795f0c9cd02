// The synset-synset mask: which synsets of S+(t), a target's own and their neighbours, are related.
// `sense` marks the target's own. A hyponym link shows at its hypernym's end only, as the mask is
// symmetric. `kb cluster` runs this file.
// :param targets => ["bug.n"]
UNWIND $targets AS id
MATCH (target:Word {id: id})-[:IN_SYNSET]->(own)
MATCH (own)-[:HYPERNYM|HYPONYM|ENTAILS|SIMILAR_TO*0..1]->(synset)
WITH target, collect(DISTINCT own) AS senses, collect(DISTINCT synset) AS synsets
UNWIND synsets AS synset
RETURN target.id AS target, synset.name AS synset, synset IN senses AS sense,
  COLLECT {
    MATCH (synset)-[:HYPERNYM|ENTAILS|SIMILAR_TO]->(other)
    WHERE other IN synsets
    RETURN DISTINCT other.name
  } AS related
ORDER BY target, sense DESC, synset
