// What is added to WordNet: the accepted words, and undecided proposals of enough weight.
// With `by`, only the words that this reviewer accepted, each with their own note.
CALL () {
  MATCH (word:Word)-[accepting:REVIEWED {verdict: 'accept'}]->(synset:Synset)
  WHERE coalesce(accepting.by = $by, true) AND latest_verdict(word, synset) = 'accept'
  RETURN word, synset, 'accepted' AS status
  UNION
  MATCH (word:Word)-[proposal:ATTACHED_TO]->(synset:Synset)
  WHERE proposal.weight >= $min_weight AND coalesce(proposal.model = $model, true)
    AND NOT (word)-[:REVIEWED]->(synset)
  RETURN word, synset, 'proposed' AS status
}
OPTIONAL MATCH (word)-[chosen:REVIEWED {by: $by}]->(synset)
WITH word, synset, status, coalesce(chosen, latest_review(word, synset)) AS review, head(COLLECT {
  MATCH (word)-[proposal:ATTACHED_TO]->(synset) WHERE coalesce(proposal.model = $model, true)
  RETURN proposal ORDER BY proposal.weight DESC
}) AS best
ORDER BY word.name, synset.id
RETURN collect({
  word: word.name, synset: synset.id, relation: 'synonym', sense: null, status: status,
  form: review.form, by: review.by, at: review.at, note: review.note,
  weight: best.weight, via: coalesce(best.via, [])
}) AS additions
