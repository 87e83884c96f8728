// Learners by propositions. It is one stop for Tab, and the arrow keys move inside it.

import { h } from "../dom.js";
import { href, whyHref } from "../route.js";
import { glyph, labelOf, lookOf } from "./levels.js";
import { percent } from "./words.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function heatMap(truths, rows) {
  const table = h(
    "table.heat",
    { role: "grid", "aria-label": "Levels by learner and idea", "--columns": truths.length, onkeydown: move, onfocusin: remember },
    h("thead", h("tr", h("td"), truths.map(columnHead), h("th.total", { scope: "col" }, "Met"))),
    h("tbody", rows.map((row) => learnerRow(truths, row))),
    h(
      "tfoot",
      h(
        "tr",
        h("th", { scope: "row" }, "Met"),
        truths.map((_, column) => h("td", rows.filter((row) => row.met[column]).length)),
        h("td"),
      ),
    ),
  );
  table.querySelector("tbody a").tabIndex = 0;
  return h("div.scroller", { "data-key": "heat map", tabindex: -1 }, table);
}

const columnHead = ({ id, name }) =>
  h("th.slanted", { scope: "col" }, h("a", { href: whyHref(id), title: name, tabindex: -1 }, name));

function learnerRow(truths, { learner, levels, met, mastery }) {
  const cell = (truth, column) => {
    const look = lookOf({ level: levels[column], met: met[column] });
    const chance = mastery[column] === null ? "" : `, ${percent(mastery[column])} chance on a new question`;
    const title = `${learner.name}, ${truth.name}: ${labelOf(look)}${chance}`;
    const link = { href: whyHref(truth.id, learner.id), class: look, title, tabindex: -1 };
    return h("td", h("a.cell", link, glyph(look)));
  };
  return h(
    "tr",
    h("th", { scope: "row" }, h("a", { href: href("learner", learner.id), tabindex: -1 }, learner.name)),
    truths.map(cell),
    h("td.total", percent(met.filter(Boolean).length / truths.length)),
  );
}

function move(event) {
  const cell = event.target.closest("th, td");
  if (!cell || event.altKey || event.metaKey) return;
  const row = cell.parentElement;
  const ends = { Home: [0, -cell.cellIndex], End: [0, row.cells.length - 2 - cell.cellIndex] };
  const step = STEPS[event.key] ?? ends[event.key];
  if (!step) return;
  event.preventDefault();
  event.currentTarget.rows[row.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]]?.querySelector("a")?.focus();
}

function remember({ currentTarget, target }) {
  currentTarget.querySelector("[tabindex='0']").tabIndex = -1;
  target.tabIndex = 0;
}
