// The verdicts, oldest first. A filter that is null keeps all.
CALL () {
  WITH 1 AS everywhere WHERE $synset IS NULL AND $words IS NULL
  MATCH (word:Word)-[review:REVIEWED]->(synset:Synset)
  RETURN word, review, synset
  UNION ALL
  MATCH (word:Word)-[review:REVIEWED]->(synset:Synset {id: $synset})
  WHERE $words IS NULL OR word.id IN $words
  RETURN word, review, synset
  UNION ALL
  UNWIND CASE WHEN $synset IS NULL THEN $words END AS id
  MATCH (word:Word {id: id})-[review:REVIEWED]->(synset:Synset)
  RETURN word, review, synset
}
WITH word, review, synset WHERE $by IS NULL OR review.by = $by
WITH word, review, synset, latest_review(word, synset) AS standing
ORDER BY review.at, word.id, synset.id
RETURN collect(review {
  word: word.name, synset: synset.id, name: synset.name, .verdict, .by, .at, .note, .key, .form,
  definition: synset.definition,
  overruled_by: CASE WHEN standing.verdict <> review.verdict THEN standing.by END
}) AS reviews
