// The pairs that one reviewer accepted and another did not, with the verdict that stands.
MATCH (word:Word)-[yes:REVIEWED {verdict: 'accept'}]->(synset:Synset)<-[no:REVIEWED]-(word)
WHERE no.verdict <> 'accept'
WITH word, synset, collect(DISTINCT yes.by) AS in_favour, collect(DISTINCT no.by) AS against
RETURN word.name AS word, synset.name AS synset, in_favour, against,
       latest_verdict(word, synset) AS verdict,
       EXISTS { (word)-[:IN_SYNSET {offensive: true}]->() } AS offensive
ORDER BY word, synset
