// The review that stands on each pair. One that is being deleted reads as null, and is left out.
MATCH (word:Word)-[:REVIEWED]->(synset:Synset)
WITH DISTINCT word, synset
WITH word, synset, latest_review(word, synset) AS review
WITH [word.id, synset.id, review.verdict, coalesce(review.form, word.name),
      coalesce(review.by, ''), coalesce(review.note, '')] AS row
WHERE none(cell IN row WHERE cell IS NULL)
RETURN collect(row) AS verdicts
