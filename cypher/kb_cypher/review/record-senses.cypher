// Record verdicts on new senses. Each replaces its own reviewer's earlier one, wherever that put it.
// The verdict holds the texts that were judged, so that no load changes them. A sense that no
// glossary has is made here, and lasts as long as its verdicts.
UNWIND $rows AS row
WITH row, row.sense AS texts
MATCH (synset:Synset {id: row.synset})
MERGE (word:Word {id: row.word + '.' + synset.pos})
  ON CREATE SET word.name = row.word, word.pos = synset.pos, word.in_wordnet = false
MERGE (sense:NewSense {id: texts.id})
  ON CREATE SET sense += texts {
    .source, definition: coalesce(texts.original, texts.definition), .examples, .synonyms,
    form: row.form, loads: [], rank: 1, offensive: CASE WHEN row.offensive THEN true END
  }
MERGE (word)-[:HAS_SENSE]->(sense)
WITH row, texts, sense, synset
CALL (row, sense) { MATCH (sense)-[earlier:REVIEWED {by: row.by}]->() DELETE earlier }
CREATE (sense)-[review:REVIEWED]->(synset)
SET review += row {.verdict, .relation, .by, .at, .note, .key, .form},
    review += texts {.definition, .examples, .synonyms}
