// Where the server says that it serves Browser. Null if it does not.
SHOW SETTINGS 'server.http.enabled', 'server.http.advertised_address'
YIELD name, value
RETURN CASE WHEN 'true' IN collect(value) THEN max(CASE WHEN name ENDS WITH 'address' THEN value END) END
