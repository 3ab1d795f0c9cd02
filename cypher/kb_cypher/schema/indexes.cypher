// The constraints and indexes of format version 1.
CREATE CONSTRAINT word_id IF NOT EXISTS FOR (w:Word) REQUIRE w.id IS UNIQUE;
CREATE CONSTRAINT synset_id IF NOT EXISTS FOR (s:Synset) REQUIRE s.id IS UNIQUE;
CREATE CONSTRAINT cluster_id IF NOT EXISTS FOR (c:Cluster) REQUIRE c.id IS UNIQUE;
CREATE CONSTRAINT new_sense_id IF NOT EXISTS FOR (n:NewSense) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT source_name IF NOT EXISTS FOR (s:Source) REQUIRE s.name IS UNIQUE;
CREATE CONSTRAINT run_id IF NOT EXISTS FOR (r:Run) REQUIRE r.id IS UNIQUE;
CREATE INDEX word_name IF NOT EXISTS FOR (w:Word) ON (w.name);
CREATE INDEX word_forms IF NOT EXISTS FOR (w:Word) ON (w.forms);
CREATE INDEX synset_name IF NOT EXISTS FOR (s:Synset) ON (s.name);
CREATE INDEX synset_ili IF NOT EXISTS FOR (s:Synset) ON (s.ili);
CREATE INDEX sentence_id IF NOT EXISTS FOR (s:Sentence) ON (s.id);
CREATE INDEX cluster_inventory IF NOT EXISTS FOR (c:Cluster) ON (c.inventory);
CREATE INDEX new_sense_source IF NOT EXISTS FOR (n:NewSense) ON (n.source);
CREATE INDEX attached_weight IF NOT EXISTS FOR ()-[a:ATTACHED_TO]-() ON (a.weight);
CREATE INDEX reviewed_verdict IF NOT EXISTS FOR ()-[r:REVIEWED]-() ON (r.verdict);
CREATE FULLTEXT INDEX synset_definition IF NOT EXISTS FOR (s:Synset) ON EACH [s.definition]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
