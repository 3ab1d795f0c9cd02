// The new senses that change between loads: those that were saved, and those with a verdict.
// Each has its latest verdict, which decides its place and its texts.
CALL () {
  MATCH (sense:NewSense) WHERE sense.source IN $saved RETURN sense
  UNION
  MATCH (sense:NewSense)-[:REVIEWED]->() RETURN sense
}
MATCH (word:Word)-[:HAS_SENSE]->(sense)
WITH word, sense, latest_review(sense, anywhere) AS review
RETURN word.id AS word, properties(sense) AS sense,
       [(sense)-[place:PLACED_AT]->(synset) | [synset.id, place.relation, place.weight]] AS places,
       review {.*, synset: endNode(review).id} AS review
