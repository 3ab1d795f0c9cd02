// What one reviewer accepted and another did not, with the verdict that stands.
// On a new sense they also disagree if they accept different places.
MATCH (word:Word)-[:HAS_SENSE*0..1]->(judged)-[yes:REVIEWED {verdict: 'accept'}]->(synset:Synset),
      (judged)-[no:REVIEWED]->(other:Synset)
WHERE CASE WHEN other = synset THEN no.verdict <> 'accept' OR no.relation <> yes.relation ELSE judged:NewSense END
WITH word, judged, synset, collect(DISTINCT yes.by) AS in_favour, collect(DISTINCT no.by) AS against
WITH *, CASE WHEN judged:Word THEN latest_review(word, synset) ELSE latest_review(judged, anywhere) END AS latest
RETURN word.name AS word, synset.name AS synset, in_favour, against,
       CASE WHEN latest.verdict = 'accept' AND endNode(latest) <> synset THEN 'moved' ELSE latest.verdict END AS verdict,
       EXISTS { (word)-[:IN_SYNSET {offensive: true}]->() } AS offensive
ORDER BY word, synset
