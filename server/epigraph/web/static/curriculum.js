// The truths that a key sees, and what each requires.

import { allNodes } from "./api.js";

export const MOST_TRUTHS = 2000;

const TRUTHS = `query Truths($curated: Boolean, $after: String) {
  propositions(kind: TRUTH, curated: $curated, first: 200, after: $after) {
    nodes { id name curated state links(type: REQUIRES, first: 100) { nodes { curated source { id } target { id } } } }
    pageInfo { hasNextPage endCursor }
  }
}`;

export async function loadTruths(curated) {
  const truths = await allNodes(TRUTHS, { curated }, (data) => data.propositions, MOST_TRUTHS);
  return truths.filter((each) => each.state !== "CONTRADICTED");
}

/** Prerequisites come first. Each truth gets `requires`: the ids that its links that `count` lead to. */
export function inPrerequisiteOrder(truths, counts = () => true) {
  const ids = new Set(truths.map((each) => each.id));
  const linked = truths.map((truth) => ({
    ...truth,
    requires: truth.links.nodes
      .filter((link) => link.source.id === truth.id && ids.has(link.target.id) && counts(link))
      .map((link) => link.target.id),
  }));
  const depth = depths(linked);
  return linked.sort((a, b) => depth.get(a.id) - depth.get(b.id) || a.name.localeCompare(b.name));
}

/** For each node, the length of the longest chain of requirements under it. */
export function depths(nodes) {
  const requires = new Map(nodes.map((node) => [node.id, node.requires]));
  const found = new Map();
  const depth = (id) => {
    if (!found.has(id)) {
      found.set(id, 0); // Ends a cycle.
      found.set(id, Math.max(-1, ...requires.get(id).map(depth)) + 1);
    }
    return found.get(id);
  };
  nodes.forEach((node) => depth(node.id));
  return found;
}

/** These ids and all that they require, however indirectly. */
export function under(nodes, ids) {
  const requires = new Map(nodes.map((node) => [node.id, node.requires]));
  const found = new Set(ids);
  for (const id of found) requires.get(id)?.forEach((required) => found.add(required));
  return found;
}

/** Those on the way to a goal, or all of them if there is none. */
export function toward(truths, goalId) {
  const wanted = under(truths, [goalId]);
  return goalId ? truths.filter((each) => wanted.has(each.id)) : truths;
}
