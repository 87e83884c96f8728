// A fit's general weights, with those of the given propositions and questions. No row without a fit.
MATCH (fit:MasteryFit {workspace: $workspace, id: $id})
WHERE fit.version = $version
RETURN fit {
  .intercepts, .masterySlopes, .answerSlopes,
  propositions: COLLECT {
    UNWIND $propositionIds AS id
    MATCH (p:Proposition {workspace: $workspace, id: id})
    USING INDEX p:Proposition(workspace, id)
    MATCH (p)<-[w:WEIGHS]-(fit)
    RETURN [id, w.intercepts, w.places]
  },
  questions: COLLECT {
    UNWIND $questionIds AS id
    MATCH (q:MasteryQuestion {workspace: $workspace, id: id})
    USING INDEX q:MasteryQuestion(workspace, id)
    MATCH (q)<-[w:WEIGHS]-(fit)
    RETURN [id, w.weights]
  }
}
