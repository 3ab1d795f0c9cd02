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
  word: word.name, pos: synset.pos, in_wordnet: word.in_wordnet, status: status,
  form: review.form, by: review.by, at: review.at, note: review.note,
  weight: best.weight, via: coalesce(best.via, []),
  synset: synset.id, satellite: synset.satellite, lmf_synset: synset.lmf_id,
  lemmas: synset.lemmas, definition: synset.definition, lexname: synset.lexname,
  // The word's own entry in WordNet. Of "march" and "March", that is the first, or the reviewer's.
  // Of homographs, it is the one with a sense in the same field, or else with the commonest.
  entry: head(COLLECT {
    MATCH (word)-[sense:IN_SYNSET]->(own)
    // An entry of satellites alone may end in -a or in -s, so its id cannot be guessed.
    WHERE (sense.lmf_entry IS NOT NULL OR NOT coalesce(own.satellite, false))
      AND coalesce(sense.forms[0] = review.form, true)
    RETURN {form: sense.forms[0], lmf_id: sense.lmf_entry}
    ORDER BY sense.forms[0] <> toLower(sense.forms[0]),
             coalesce(own.lexname <> synset.lexname, true), sense.rank
  })
}) AS additions
