// Each word's paraphrases, once for each source. Edges of a load that did not finish are left out.
WITH COLLECT { MATCH (source:Source {kind: 'ppdb'}) RETURN source.load } AS loads
MATCH (w:Word)
CALL (w, loads) {
  MATCH (w)-[edge:PARAPHRASE]->(other)
  WHERE edge.load IS NULL OR edge.load IN loads
  RETURN collect(coalesce(other.id, '')) AS paraphrases,
         collect(coalesce(edge.weight, 0.5)) AS weights,
         collect(coalesce(edge.score, 0.0)) AS scores,
         collect(coalesce(edge.entailment, '')) AS labels
}
WITH * WHERE paraphrases <> []
RETURN w.id AS word, paraphrases, weights, scores, labels
