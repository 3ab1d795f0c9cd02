// The vocabulary, as columns. A word that only verdicts or new senses have brought is read with those.
MATCH (w:Word)
WHERE w.in_wordnet OR EXISTS { (w)-[:!REVIEWED&!HAS_SENSE]-() } OR NOT EXISTS { (w)--() }
RETURN collect(w.id) AS ids,
       collect(CASE WHEN w.junk IS NOT NULL THEN w.id END) AS junk,
       collect(CASE WHEN w.forms IS NOT NULL THEN [w.id, w.forms] END) AS irregular
