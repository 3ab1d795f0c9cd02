// A synset's members, the words accepted for it, and its undecided proposals.
// :param synset => "rule.n.01"
MATCH (synset:Synset {name: $synset})<-[edge:IN_SYNSET|REVIEWED|ATTACHED_TO]-(word:Word)
WITH word, synset, max(edge.weight) AS weight, 'IN_SYNSET' IN collect(type(edge)) AS member
WITH word, synset, weight, member, latest_verdict(word, synset) AS verdict
WITH word, synset, weight,
     CASE WHEN member THEN 'member'
          WHEN verdict = 'accept' THEN 'accepted'
          WHEN verdict IS NULL THEN 'proposed' END AS status
WHERE status IS NOT NULL
RETURN word.name AS word, status, weight,
       EXISTS { (word)-[:IN_SYNSET {offensive: true}]->(own) WHERE own = synset OR status <> 'member' } AS offensive
ORDER BY status = 'proposed', status DESC, weight DESC, word
