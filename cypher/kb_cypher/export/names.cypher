// Of some synsets, those that Open English WordNet keeps in Open English Namenet's repository:
// the instances, and the taxonomic groups that have a capital letter.
UNWIND $ids AS id
MATCH (synset:Synset {id: id})
WHERE EXISTS { (synset)-[:HYPERNYM {instance: true}]->() }
   OR (any(lemma IN synset.lemmas WHERE lemma <> toLower(lemma))
       AND EXISTS { (synset)-[:HYPERNYM*]->(:Synset {id: '08008892-n'}) })
RETURN collect(id) AS ids
