// What is left of an erased learner: a keyed hash of their id.
CREATE CONSTRAINT erasure_id IF NOT EXISTS FOR (n:Erasure) REQUIRE (n.workspace, n.id) IS UNIQUE;
