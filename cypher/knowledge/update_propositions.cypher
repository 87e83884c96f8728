// Rewrites what propositions say, and unhooks their wordings, which the caller sets again.
UNWIND $propositions AS row
MATCH (p:Proposition|Absorbed {workspace: $workspace, id: row.id})
SET p += row {.name, .statement, .kind, .aliases, .curated, .retired, .borrowed}
REMOVE p:Misconception
FOREACH (_ IN CASE WHEN p:Proposition AND p.kind = 'MISCONCEPTION' THEN [1] ELSE [] END | SET p:Misconception)
WITH p
MATCH (w:Wording)-[names:NAMES]->(p)
DELETE names
WITH DISTINCT w WHERE NOT EXISTS { (w)-[:NAMES]->() }
DELETE w
