// Propositions with what they directly require, walking down from each start. A deep walk passes
// all but the stops; every walk passes misconceptions and contradicted or retired claims, to
// look through them.
UNWIND $starts AS start
MATCH (origin:Proposition {workspace: $workspace, id: start.id})
MATCH (origin)-[path:REQUIRES*0..]->(p)
WHERE all(r IN path WHERE (start.deep AND NOT endNode(r).id IN $stops)
  OR endNode(r).kind <> 'TRUTH' OR endNode(r).state = 'CONTRADICTED' OR endNode(r).retired)
WITH DISTINCT p
RETURN collect([p.id, p.kind = 'TRUTH' AND p.state <> 'CONTRADICTED' AND NOT coalesce(p.retired, false), p.curated, [
  (p)-[r:REQUIRES]->(q) |
  [q.id, q.kind = 'TRUTH' AND q.state <> 'CONTRADICTED' AND NOT coalesce(q.retired, false), q.curated,
    CASE WHEN NOT r.curated THEN r.id END]
]])
