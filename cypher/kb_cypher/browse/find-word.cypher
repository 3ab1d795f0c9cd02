// The ids of the words that a text names or is a form of. `typed` is a text or a list of them.
// An expression, as is find-synset: kb/browser/editable.py puts it before a named query.
// An id means that word alone, so saw.v is not see.v. But bugs.n is no id, and so is a form of bug.n.
COLLECT {
  UNWIND $typed AS text
  WITH toLower(trim(replace(normalize(text), '_', ' '))) AS text
  CALL (text) {
    MATCH (word:Word) WHERE word.name = text OR word.id = text RETURN word
    UNION
    WITH text WHERE NOT EXISTS { (:Word {id: text}) }
    WITH text, CASE WHEN text =~ '.+[.][nvar]' THEN right(text, 1) END AS pos
    WITH pos, CASE WHEN pos IS NULL THEN text ELSE left(text, size(text) - 2) END AS form
    MATCH (word:Word) WHERE form IN coalesce(word.inflections, word.forms) AND word.pos = coalesce(pos, word.pos)
    RETURN word
  }
  RETURN word.id
}
