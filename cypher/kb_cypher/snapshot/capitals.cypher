// How WordNet writes the words that have capitals, and whether it always does: Paris, TV.
MATCH (word:Word)-[sense:IN_SYNSET]->()
WITH word, sense ORDER BY sense.rank
WITH word, reduce(forms = [], more IN collect(sense.forms) | forms + more) AS forms
WITH word, forms, [form IN forms WHERE form <> toLower(form)] AS capitalised
WHERE capitalised <> []
RETURN collect(CASE WHEN capitalised = forms THEN [word.id, forms[0]] END) AS names,
       collect(CASE WHEN capitalised[0] = toUpper(word.name) THEN word.id END) AS acronyms
