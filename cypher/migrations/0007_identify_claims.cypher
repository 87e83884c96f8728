// What recognizers read propositions as saying. Claims of one shape differ in a number or polarity.
CREATE CONSTRAINT claim_id IF NOT EXISTS FOR (n:Claim) REQUIRE (n.workspace, n.id) IS UNIQUE;
CREATE INDEX claim_shape IF NOT EXISTS FOR (n:Claim) ON (n.workspace, n.shape);
