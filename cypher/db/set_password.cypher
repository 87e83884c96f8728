// Gives the managed server's login a new password, when the old one is lost.
ALTER USER neo4j SET PASSWORD $password CHANGE NOT REQUIRED
