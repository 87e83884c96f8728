// The graphql-http audit of one URL, with the key in EPIGRAPH_API_KEY. `make audit` runs it.
const { auditServer } = require("graphql-http");

const authorization = `Bearer ${process.env.EPIGRAPH_API_KEY}`;
const fetchFn = (url, options = {}) =>
  fetch(url, { ...options, headers: { ...options.headers, authorization } });

auditServer({ url: process.argv[2], fetchFn }).then((results) => {
  const failed = results.filter((result) => result.status !== "ok");
  for (const { id, name, reason } of failed) console.log(`${id} ${name}: ${reason}`);
  console.log(`${results.length - failed.length} of ${results.length} audits pass.`);
  process.exitCode = failed.length ? 1 : 0;
});
