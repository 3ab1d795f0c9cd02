"""The methods of the two papers that kb follows, each to be read beside its section.

*Mapping the Paraphrase Database to WordNet* (Cocos, Apidianaki and Callison-Burch 2017):

| Section | Module | |
|---|---|---|
| 4 | `families` | The four families of features |
| 4 | `bayes` | Naive Bayes, and the choice of one feature from each family |
| 4 | `mapping_experiment` | Tables 2 and 3 |

*Word Sense Filtering Improves Embedding-Based Lexical Substitution* (the same, 2017):

| Section | Module | |
|---|---|---|
| 2.4, 2.5 | `cocluster` | The masked matrix of paraphrases, and of synsets with them |
| 2.6 | `substitutability` | The search over settings, by NMI |
| 3.1, 3.4 | `sense_filter` | The oracle, and the filter |
| 3.2 | `addcos`, `addcos_ranker`, `synvsm` | The two rankers |
| 3.5 | `wordnet_plus` | The inventory that needs no clustering |
"""
