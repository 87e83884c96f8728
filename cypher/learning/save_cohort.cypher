// Creates or updates a cohort, and makes its members exactly these learners.
MERGE (c:Cohort {workspace: $workspace, id: $id})
SET c.name = coalesce($name, c.name, $id)
WITH c
CALL (c) {
  MATCH (c)<-[membership:IN_COHORT]-(l) WHERE NOT l.id IN $learnerIds
  DELETE membership
}
UNWIND $learnerIds AS id
MATCH (l:Learner {workspace: $workspace, id: id})
MERGE (l)-[:IN_COHORT]->(c)
