// Totals from the count store, which cost nothing however large the graph is.
RETURN COUNT { (:Synset) } AS synsets,
       COUNT { (:Word) } AS words,
       COUNT { ()-[:IN_SYNSET]->() } AS senses,
       COUNT { (:NewSense) } AS new_senses,
       COUNT { ()-[:HYPERNYM]->() } AS hypernyms,
       COUNT { ()-[:PARAPHRASE]->() } AS paraphrases,
       COUNT { (:Sentence) } AS sentences,
       COUNT { ()-[:ATTACHED_TO]->() } AS attachments,
       COUNT { (:Cluster) } AS clusters,
       COUNT { ()-[:REVIEWED]->() } AS reviews
