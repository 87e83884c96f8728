// Imported curricula, and the topics that group their propositions.
CREATE CONSTRAINT curriculum_id IF NOT EXISTS FOR (n:Curriculum) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT topic_id IF NOT EXISTS FOR (n:Topic) REQUIRE (n.workspace, n.id) IS UNIQUE;
