// Situations, their nodes and steps, and the links that only they use.
CREATE CONSTRAINT situation_id IF NOT EXISTS FOR (n:Situation) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT situation_node_id IF NOT EXISTS FOR (n:SituationNode) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT situation_step_id IF NOT EXISTS FOR (n:SituationStep) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT causes_id IF NOT EXISTS FOR ()-[r:CAUSES]-() REQUIRE (r.workspace, r.id) IS UNIQUE;
CREATE CONSTRAINT measures_id IF NOT EXISTS FOR ()-[r:MEASURES]-() REQUIRE (r.workspace, r.id) IS UNIQUE;
CREATE CONSTRAINT part_of_id IF NOT EXISTS FOR ()-[r:PART_OF]-() REQUIRE (r.workspace, r.id) IS UNIQUE;
CREATE CONSTRAINT once_linked_id IF NOT EXISTS FOR ()-[r:ONCE_LINKED]-() REQUIRE (r.workspace, r.id) IS UNIQUE;
