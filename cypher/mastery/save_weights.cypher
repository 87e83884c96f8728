// Replaces a fit's weights. A proposition that was deleted during the fit is passed over.
MERGE (fit:MasteryFit {workspace: $workspace, id: $id})
SET fit += $fit, fit.name = 'Mastery weights (' + $id + ')', fit.fittedAt = datetime()
WITH fit
CALL (fit) {
  MATCH (fit)-[old:WEIGHS]->()
  DELETE old
}
CALL (fit) {
  UNWIND $propositions AS row
  MATCH (p:Proposition {workspace: $workspace, id: row.id})
  CREATE (fit)-[:WEIGHS {intercepts: row.intercepts, places: row.places}]->(p)
}
CALL (fit) {
  UNWIND $questions AS row
  MERGE (q:MasteryQuestion {workspace: $workspace, id: row.id})
  ON CREATE SET q.name = left(row.id, 60)
  CREATE (fit)-[:WEIGHS {weights: row.weights}]->(q)
}
