// The new senses of some words, as a reviewer finds them: in the words of the latest verdict, with
// their places, the reviewed one or the best first. `proposed` are the word's own pairs.
UNWIND $words AS id
MATCH (word:Word {id: id})-[:HAS_SENSE]->(sense:NewSense)
WITH word, sense, latest_review(sense, anywhere) AS review ORDER BY sense.source, sense.rank, sense.id
RETURN collect({
  word: word.id, form: sense.form, offensive: coalesce(sense.offensive, false),
  entry: sense {
    .id, .source, definition: coalesce(review.definition, sense.definition),
    examples: coalesce(review.examples, sense.examples, []),
    synonyms: coalesce(review.synonyms, sense.synonyms, []),
    original: CASE WHEN review.definition <> sense.definition THEN sense.definition END
  },
  places: COLLECT {
    MATCH (sense)-[place:PLACED_AT|REVIEWED]->(synset:Synset)
    RETURN place {.relation, .weight, synset: synset.id, name: synset.name,
                  definition: synset.definition, members: synset.lemmas} AS described
    ORDER BY place:PLACED_AT, place.at DESC, place.weight DESC, synset.id
  },
  proposed: [(word)-[:ATTACHED_TO|REVIEWED]->(synset) | synset.id]
}) AS senses
