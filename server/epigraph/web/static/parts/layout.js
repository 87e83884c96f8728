// A layered layout: each node stands one layer past the last of those that it requires.

import { depths } from "../curriculum.js";

const SWEEPS = 12;

/**
 * Takes nodes as `{id, requires}`, each `size` wide across the layers' direction. Gives each node's
 * `{layer, at}`, and for each requirement the places that its line passes through.
 */
export function layOut(nodes, { size, gap }) {
  const depth = depths(nodes);
  const layers = [];
  const place = (layer, size) => {
    const spot = { layer, size, at: 0, before: [], after: [] };
    (layers[layer] ??= []).push(spot);
    return spot;
  };
  const spots = new Map(nodes.map(({ id }) => [id, place(depth.get(id), size)]));
  const lines = nodes.flatMap(({ id, requires }) =>
    requires.map((required) => {
      const through = [spots.get(required)];
      for (let layer = depth.get(required) + 1; layer < depth.get(id); layer++) through.push(place(layer, 0));
      through.push(spots.get(id));
      through.slice(1).forEach((spot, index) => {
        spot.before.push(through[index]);
        through[index].after.push(spot);
      });
      return { from: required, to: id, through };
    }),
  );

  const extent = (layer) => layer.reduce((sum, spot) => sum + spot.size + gap, -gap);
  const breadth = Math.max(...layers.map(extent));
  untangle(layers, (layer, wishes) => settle(layer, wishes, gap, breadth));
  return { spots, lines, breadth, layerCount: layers.length };
}

/** Sweeps to and fro, drawing each spot toward its neighbours, and keeps the best sweep. */
function untangle(layers, arrange) {
  let best = { crossings: Infinity };
  layers.forEach((layer) => arrange(layer, new Map(layer.map((spot) => [spot, 0]))));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const forward = sweep % 2 === 0;
    for (const layer of forward ? layers : layers.toReversed()) {
      const pull = (spot) => {
        const near = forward ? spot.before : spot.after;
        return mean(near.length ? near : [...spot.before, ...spot.after]) ?? spot.at;
      };
      arrange(layer, new Map(layer.map((spot) => [spot, pull(spot)])));
    }
    const crossings = layers.reduce((sum, layer) => sum + countCrossings(layer), 0);
    if (crossings <= best.crossings) best = { crossings, places: layers.flat().map((spot) => [spot, spot.at]) };
  }
  for (const [spot, at] of best.places) spot.at = at;
}

const mean = (spots) => (spots.length ? spots.reduce((sum, spot) => sum + spot.at, 0) / spots.length : undefined);

/** Puts a layer's spots as near their wishes as they can be without touching. */
function settle(layer, wishes, gap, breadth) {
  layer.sort((a, b) => wishes.get(a) - wishes.get(b));
  const runs = []; // Spots that would overlap move as one.
  let offset = 0;
  for (const spot of layer) {
    spot.at = offset + spot.size / 2;
    offset += spot.size + gap;
    let run = { spots: [spot], total: wishes.get(spot) - spot.at };
    while (runs.length && shift(runs.at(-1)) > shift(run)) {
      const last = runs.pop();
      run = { spots: [...last.spots, ...run.spots], total: last.total + run.total };
    }
    runs.push(run);
  }
  const slack = breadth - (offset - gap);
  for (const run of runs) for (const spot of run.spots) spot.at += Math.min(Math.max(shift(run), 0), slack);
}

const shift = (run) => run.total / run.spots.length;

function countCrossings(layer) {
  const lines = layer.flatMap((spot) => spot.after.map((next) => [spot.at, next.at]));
  return lines.reduce((sum, [a, b]) => sum + lines.filter(([c, d]) => a < c && b > d).length, 0);
}
