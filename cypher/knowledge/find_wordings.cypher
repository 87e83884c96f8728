// What each wording names: curated propositions first, then the oldest.
UNWIND $ids AS id
MATCH (:Wording {workspace: $workspace, id: id})-[names:NAMES]->(named)
MATCH (named)-[:UNIFIED_INTO]->*(p:Proposition) WHERE p.kind = named.kind
WITH id, names, p ORDER BY p.curated DESC, p.id
RETURN collect({id: id, alias: names.alias, proposition: p {.*}})
