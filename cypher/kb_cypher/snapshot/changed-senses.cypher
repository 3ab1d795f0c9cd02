// The new senses that change between loads: those that were saved, and those with a verdict.
// Each has the review that stands on each place, the latest first.
CALL () {
  MATCH (sense:NewSense) WHERE sense.source IN $saved RETURN sense
  UNION
  MATCH (sense:NewSense)-[:REVIEWED]->() RETURN sense
}
MATCH (word:Word)-[:HAS_SENSE]->(sense)
RETURN word.id AS word, properties(sense) AS sense,
       [(sense)-[place:PLACED_AT]->(synset) | [synset.id, place.relation, place.weight]] AS places,
       COLLECT {
         MATCH (sense)-[:REVIEWED]->(synset:Synset)
         WITH DISTINCT sense, synset
         WITH synset, latest_review(sense, synset) AS review
         RETURN [synset.id, review.relation, review.verdict]
         ORDER BY review.at DESC, review.verdict <> 'reject', synset.id
       } AS reviews
