// For each word that is added at a synset: that synset, and the word's own entry in WordNet.
// A satellite has no satellites, so a new one that is similar to it goes to its head.
UNWIND range(0, size($rows) - 1) AS position
WITH position, $rows[position] AS row
MATCH (given:Synset {id: row.synset})
WITH position, row, coalesce(head(COLLECT {
  MATCH (given {satellite: true})-[:SIMILAR_TO]->(top {satellite: false}) WHERE row.relation = 'similar'
  RETURN top
}), given) AS synset
OPTIONAL MATCH (word:Word {id: row.word + '.' + synset.pos})
// The file of a new synset. The kinds of a top, such as "person", have one of their own.
WITH *, coalesce(head(COLLECT {
  MATCH (synset {lexname: 'noun.Tops'})<-[:HYPERNYM]-(kind) WHERE kind.lexname <> 'noun.Tops'
  WITH kind.lexname AS file, count(*) AS kinds
  RETURN file ORDER BY kinds DESC, file
}), synset.lexname) AS lexname
ORDER BY position
RETURN collect({
  pos: synset.pos, in_wordnet: coalesce(word.in_wordnet, false),
  is_member: word IS NOT NULL AND EXISTS { (word)-[:IN_SYNSET]->(synset) },
  synset: synset.id, satellite: synset.satellite, lmf_synset: synset.lmf_id,
  lemmas: synset.lemmas, definition: synset.definition, lexname: lexname,
  // Of "march" and "March", the entry is the first, or the reviewer's.
  // Of homographs, it is the one with a sense in the same field, or else with the commonest.
  entry: head(COLLECT {
    MATCH (word)-[sense:IN_SYNSET]->(own)
    // An entry of satellites alone may end in -a or in -s, so its id cannot be guessed.
    WHERE (sense.lmf_entry IS NOT NULL OR NOT coalesce(own.satellite, false))
      AND coalesce(sense.forms[0] = row.form, true)
    RETURN {form: sense.forms[0], lmf_id: sense.lmf_entry}
    ORDER BY sense.forms[0] <> toLower(sense.forms[0]),
             coalesce(own.lexname <> synset.lexname, true), sense.rank
  })
}) AS places
