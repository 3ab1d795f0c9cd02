// The paraphrase-paraphrase mask: which paraphrases of a target paraphrase each other.
// One row for each paraphrase. `weights` are those of its links. `kb cluster` runs this file.
// :param targets => ["bug.n"]
// :param min_score => null
UNWIND $targets AS id
MATCH (target:Word {id: id})-[edge:PARAPHRASE]->(word:Word)
WHERE word <> target AND ($min_score IS NULL OR edge.score >= $min_score)
WITH target, word, max(edge.weight) AS weight, max(edge.score) AS score
// Sort now: later each row holds the whole list, which a sort would count again and again.
ORDER BY weight DESC, word.id
WITH target, collect(word) AS paraphrases, collect([word, weight, score]) AS edges
ORDER BY target.id
UNWIND edges AS edge
WITH target, paraphrases, edge[0] AS word, edge[1] AS weight, edge[2] AS score
CALL (word, paraphrases) {
  // For a hub, it is quicker to try each of the target's paraphrases than to list its own.
  WITH COUNT { (word)-[:PARAPHRASE]->() } > 100 * size(paraphrases) AS is_hub
  CALL (word, paraphrases, is_hub) {
    WITH * WHERE NOT is_hub
    MATCH (word)-[link:PARAPHRASE]->(other) WHERE other IN paraphrases
    RETURN other, link
    UNION ALL
    WITH * WHERE is_hub
    UNWIND paraphrases AS other
    MATCH (word)-[link:PARAPHRASE]->(other)
    RETURN other, link
  }
  WITH other, max(link.weight) AS strength
  RETURN collect(other.id) AS linked, collect(strength) AS weights
}
RETURN target.id AS target, word.id AS paraphrase, weight, score, linked, weights,
       CASE WHEN word.junk IS NULL OR (word)-[:HAS_SENSE]->() THEN null ELSE word.junk END AS junk
