// A reasoning graph beside its prose. Choosing a step in one shows it in the other.

import { query } from "../api.js";
import { h } from "../dom.js";
import { card, empty, heading, learnerLink, picker, when, whyLink } from "../parts/blocks.js";
import { graph as drawGraph } from "../parts/graph.js";
import { PLAN, staleNotice } from "../parts/plan.js";
import { sentenceCase } from "../parts/words.js";
import { go, href, withParams } from "../route.js";

const MOST_DRAWN = 200;

const TITLE = `fragment Title on ReasoningGraph { id direction summary aims { name } successor { id } }`;

const GRAPHS = `query Graphs {
  reasoningGraphs(first: 100) { nodes { ...Title learner { name } conclusion { id } } }
} ${TITLE}`;

const GRAPH = `query Graph($id: ID!) {
  reasoningGraph(id: $id) {
    ...Plan
    ...Title
    proposer createdAt sequentialPath
    learner { id name }
    conclusion { label detail }
    nodes { id index type label detail considered breaks opens withdrawn proposition { id kind } }
    links { type source { id index } target { id index label } }
  }
} ${PLAN} ${TITLE}`;

const KINDS = {
  REASONING: ["Step", "step"],
  PATTERN: ["Pattern", "step"],
  MOMENT: ["Learn", "step"],
  WARNING: ["Warning", "trap"],
  CHAOS: ["Surprise", "trap"],
  VALLEY: ["Repair", "trap"],
  PEAK: ["Check", "answer"],
  CONCLUSION: ["Conclusion", "answer"],
  PROPOSITION: ["Idea", "fact"],
};

const PROPOSERS = new Map([
  ["rules", "Built by code"],
  ["caller", "From a supplied proposal"],
]);

export async function reasoningView({ id, params, viewer, render }) {
  const listed = (await query(GRAPHS)).reasoningGraphs.nodes;
  id ??= (listed.find((each) => each.conclusion) ?? listed[0])?.id;
  if (!id) return render(noGraphs());
  const { reasoningGraph: graph } = await query(GRAPH, { id });
  if (!graph) return render(empty("There is no such graph", h("a", { href: href("reasoning") }, "See those that your key opens")));

  const options = (listed.some((each) => each.id === id) ? listed : [graph, ...listed]).map((each) => ({
    id: each.id,
    name: `${each.learner ? `${each.learner.name}: ` : ""}${titleOf(each)}${each.successor ? " (replaced)" : ""}`,
  }));
  const chosen = graph.nodes.find((node) => String(node.index + 1) === params.step);
  render(
    heading(
      titleOf(graph),
      [graph.learner && [learnerLink(graph.learner), " · "], PROPOSERS.get(graph.proposer) ?? `Proposed by ${graph.proposer}`, " · checked and saved ", when(graph.createdAt)],
      options.length > 1 && picker("Graph", options, id, (other) => href("reasoning", other)),
    ),
    h(
      "div.stack",
      graph.successor
        ? h("p.notice", h("span", h("strong", "Replaced. "), graph.staleReasons.join(" ")), h("a", { href: href("reasoning", graph.successor.id) }, "See the newer one"))
        : staleNotice(graph, viewer, (next) => go(href("reasoning", next))),
      h("div.columns.even", h("div.pinned", { "data-key": "picture" }, picture(graph, chosen)), prose(graph, chosen)),
    ),
  );
  document.querySelector(".prose .chosen")?.scrollIntoView({ block: "nearest" });
}

const titleOf = ({ direction, aims, summary }) =>
  direction ?? (aims.length ? `A plan for ${aims.map(({ name }) => `“${name}”`).join(", ")}` : summary);

const noGraphs = () =>
  empty("No reasoning graphs yet", [
    "Choose a goal on a ",
    h("a", { href: href("learner") }, "learner’s page"),
    " to make a plan, or ask a question with the ",
    h("code", "reasoningGraphGenerate"),
    " mutation.",
  ]);

function kindOf({ type, proposition }) {
  if (type === "PROPOSITION" && proposition?.kind === "MISCONCEPTION") return ["Misconception", "fact"];
  return KINDS[type] ?? [sentenceCase(type), "fact"];
}

const stepHref = ({ index }) => withParams({ step: index + 1 });

function picture({ nodes, links }, chosen) {
  if (nodes.length > MOST_DRAWN) return card("The graph", null, h("p.muted", `${nodes.length} steps are too many to draw.`));
  // Every line runs from the earlier step to the later, so that the picture reads downward.
  const lines = links.map(({ type, source, target }) => {
    const [from, to] = source.index < target.index ? [source.id, target.id] : [target.id, source.id];
    // An arrow would point the wrong way where a later step bears on an earlier one.
    return { from, to, class: [type.toLowerCase(), type !== "REQUIRES" && from === target.id && "upward"] };
  });
  const boxes = nodes.map((node) => {
    const [kind, look] = kindOf(node);
    return {
      id: node.id,
      requires: [...new Set(lines.filter((line) => line.to === node.id).map((line) => line.from))],
      label: node.label,
      title: `${node.index + 1}. ${kind}: ${node.label}`,
      tag: `${node.index + 1} · ${kind}`,
      href: stepHref(node),
      class: [look, node === chosen && "chosen"],
    };
  });
  const lineClass = (from, to) => lines.find((line) => line.from === from && line.to === to).class;
  return card(
    "The graph",
    "It reads downward. A solid line is a requirement, a dashed one support or an opening, and a dotted one a refutation.",
    drawGraph("Reasoning graph", boxes, { down: true, width: 156, height: 64, lineClass }),
  );
}

function prose({ conclusion, summary, nodes, links, learner, sequentialPath }, chosen) {
  const step = (node) => {
    const outward = Map.groupBy(links.filter((link) => link.source.id === node.id), (link) => sentenceCase(link.type));
    const stepLinks = (found) =>
      found.map(({ target }, at) => [at > 0 && ", ", h("a", { href: stepHref(target), title: target.label }, `step ${target.index + 1}`)]);
    const title = node.proposition ? whyLink({ id: node.proposition.id, name: node.label }, learner?.id) : node.label;
    const facts = [
      ["Considered", node.considered],
      ["Wrong if", node.breaks],
      ["Leads to", node.opens],
      ...[...outward].map(([type, found]) => [type, stepLinks(found)]),
    ];
    return h(
      "li",
      { class: node === chosen && "chosen" },
      h("div.row", h("h3", `${node.index + 1}. `, title), h("span.pill", { class: node.withdrawn && "stale" }, node.withdrawn ? "Withdrawn" : kindOf(node)[0])),
      node.detail && node.detail !== node.label && h("p", node.detail),
      h("dl.facts", facts.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)])),
    );
  };
  return card(
    "In words",
    null,
    h("div.conclusion", conclusion ? [h("strong", conclusion.label), h("p", conclusion.detail)] : h("p", summary)),
    h("ol.prose", nodes.map(step)),
    h("details", h("summary", "As Markdown"), h("pre", sequentialPath)),
  );
}
