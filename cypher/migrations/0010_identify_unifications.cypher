// What a unification keeps so that it can be undone.
CREATE CONSTRAINT absorbed_id IF NOT EXISTS FOR (n:Absorbed) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT former_link_id IF NOT EXISTS FOR (n:FormerLink) REQUIRE (n.workspace, n.id) IS UNIQUE;
