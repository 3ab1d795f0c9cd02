// The words that WordNet never writes in lower case, as it writes them: Paris, TV.
MATCH (word:Word)-[sense:IN_SYNSET]->()
WITH word, sense ORDER BY sense.rank
WITH word, reduce(forms = [], more IN collect(sense.forms) | forms + more) AS forms
WHERE none(form IN forms WHERE form = toLower(form))
RETURN collect([word.id, forms[0]]) AS spellings
