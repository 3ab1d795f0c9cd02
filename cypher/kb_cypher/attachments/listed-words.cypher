// The words that WordNet lacks and that these loads of a user's own tables list.
MATCH (word:Word {in_wordnet: false})
WHERE EXISTS { (word)-[edge:PARAPHRASE]-() WHERE edge.load IN $loads }
RETURN collect(word.id) AS words
