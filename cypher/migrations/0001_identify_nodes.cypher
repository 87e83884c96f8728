// Every node and every link is unique by workspace and id.
CREATE CONSTRAINT workspace_id IF NOT EXISTS FOR (n:Workspace) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT key_id IF NOT EXISTS FOR (n:Key) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT proposition_id IF NOT EXISTS FOR (n:Proposition) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT wording_id IF NOT EXISTS FOR (n:Wording) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT transition_id IF NOT EXISTS FOR (n:Transition) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT link_id IF NOT EXISTS FOR (n:Link) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT quote_id IF NOT EXISTS FOR (n:Quote) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT learner_id IF NOT EXISTS FOR (n:Learner) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT event_id IF NOT EXISTS FOR (n:Event) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT chat_id IF NOT EXISTS FOR (n:Chat) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT turn_id IF NOT EXISTS FOR (n:Turn) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT extraction_run_id IF NOT EXISTS FOR (n:ExtractionRun) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE CONSTRAINT requires_id IF NOT EXISTS FOR ()-[r:REQUIRES]-() REQUIRE (r.workspace, r.id) IS UNIQUE;
CREATE CONSTRAINT supports_id IF NOT EXISTS FOR ()-[r:SUPPORTS]-() REQUIRE (r.workspace, r.id) IS UNIQUE;
CREATE CONSTRAINT opens_id IF NOT EXISTS FOR ()-[r:OPENS]-() REQUIRE (r.workspace, r.id) IS UNIQUE;
CREATE CONSTRAINT breaks_id IF NOT EXISTS FOR ()-[r:BREAKS]-() REQUIRE (r.workspace, r.id) IS UNIQUE;
CREATE CONSTRAINT key_hash IF NOT EXISTS FOR (n:Key) REQUIRE n.hash IS UNIQUE;
