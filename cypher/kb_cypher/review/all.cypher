// The verdicts on words and on new senses, oldest first. A filter that is null keeps all.
CALL () {
  WITH 1 AS everywhere WHERE $synset IS NULL AND $words IS NULL
  MATCH ()-[review:REVIEWED]->()
  RETURN review
  UNION ALL
  WITH 1 AS there WHERE $words IS NULL
  MATCH ()-[review:REVIEWED]->(:Synset {id: $synset})
  RETURN review
  UNION ALL
  UNWIND $words AS id
  MATCH (:Word {id: id})-[:HAS_SENSE*0..1]->()-[review:REVIEWED]->(synset:Synset)
  WHERE coalesce(synset.id = $synset, true)
  RETURN review
}
WITH review, startNode(review) AS judged, endNode(review) AS synset WHERE $by IS NULL OR review.by = $by
MATCH (word:Word)-[:HAS_SENSE*0..1]->(judged)
// A new sense has one place, so its latest verdict stands, wherever that is.
WITH word, judged, review, synset,
     CASE WHEN judged:Word THEN latest_review(word, synset) ELSE latest_review(judged, anywhere) END AS standing
ORDER BY review.at, word.id, synset.id, judged.id
RETURN collect(review {
  word: word.name, synset: synset.id, name: synset.name, .verdict, .by, .at, .note, .key, .form,
  definition: synset.definition, offensive: judged.offensive,
  relation: CASE WHEN judged:Word THEN 'synonym' ELSE review.relation END,
  sense: CASE WHEN judged:NewSense THEN judged {
    .id, .source, definition: coalesce(review.definition, judged.definition),
    examples: coalesce(review.examples, judged.examples, []),
    synonyms: coalesce(review.synonyms, judged.synonyms, []),
    original: CASE WHEN review.definition <> judged.definition THEN judged.definition END
  } END,
  overruled_by: CASE WHEN standing.verdict <> review.verdict OR (review.verdict = 'accept' AND (
    endNode(standing) <> synset OR standing.relation <> review.relation
    OR standing.definition <> review.definition
  )) THEN standing.by END
}) AS reviews
