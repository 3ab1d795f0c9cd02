// The undecided proposals for the senses of a word, best first.
// :param word => "rule"
// :param min_weight => 0.3
MATCH (target:Word {name: $word})-[sense:IN_SYNSET|REVIEWED]->(synset:Synset)
WHERE sense:IN_SYNSET OR latest_verdict(target, synset) = 'accept'
MATCH (synset)<-[proposal:ATTACHED_TO]-(word:Word)
WHERE proposal.weight >= $min_weight AND NOT (word)-[:REVIEWED]->(synset)
RETURN word.name AS word, synset.name AS synset, max(proposal.weight) AS weight,
       synset.definition AS definition,
       EXISTS { (word)-[:IN_SYNSET {offensive: true}]->() } AS offensive
ORDER BY weight DESC, word, synset
