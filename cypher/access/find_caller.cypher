// Who a key's hash stands for. A scoped key whose learner or cohort is gone sees nobody.
MATCH (k:Key {hash: $hash})
RETURN k {
  .workspace, .role, keyId: k.id, expiresAt: toString(k.expiresAt),
  cohortId: head([(k)-[:SCOPED_TO]->(c:Cohort) | c.id]),
  scope: CASE WHEN k.scoped THEN
    [(k)-[:SCOPED_TO]->(l:Learner) | l.id] + [(k)-[:SCOPED_TO]->(:Cohort)<-[:IN_COHORT]-(l) | l.id]
  END
}
