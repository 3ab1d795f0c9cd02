// The run that proposed a word for a synset under a model.
MATCH (:Word {id: $word})-[a:ATTACHED_TO {model: $model}]->(:Synset {id: $synset})
RETURN a.run AS run
