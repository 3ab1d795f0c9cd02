// Browser's forces suit small nodes: with ours they leave edges behind other nodes. This is
// simulated annealing (Davidson and Harel, 1996) on a cost that forbids that. Lengths are pixels.
const SWEEPS = 3000;
const NODE_GAP = 25;
const EDGE_GAP = 20; // between an edge and a node that it passes
const SHORTEST = { plain: 45, captioned: 110 };
const PENALTY = 20; // for each pixel of a gap that is missing, where a pixel of length costs 1
const CROSSING = 150;
const SPREAD = 1 / 2000; // for each square pixel from the centre, which keeps the picture round

const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const gap = (a, b) => distance(a, b) - a.radius - b.radius;
const missing = (wanted, found) => PENALTY * Math.max(0, wanted - found);
const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

function hiding(node, { a, b }) {
  if (node === a || node === b) return 0;
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const along = ((node.x - a.x) * dx + (node.y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return missing(EDGE_GAP + node.radius, distance(node, { x: a.x + share * dx, y: a.y + share * dy }));
}

function crosses({ a, b }, { a: c, b: d }) {
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

// The part of the picture's cost that changes when this node moves.
function cost(node, nodes, edges) {
  let sum = SPREAD * (node.x ** 2 + node.y ** 2);
  for (const other of nodes) if (other !== node) sum += missing(NODE_GAP, gap(node, other));
  for (const edge of edges) {
    if (edge.a !== node && edge.b !== node) {
      sum += hiding(node, edge);
      continue;
    }
    const length = gap(edge.a, edge.b);
    sum += length + missing(edge.shortest, length);
    for (const other of nodes) sum += hiding(other, edge);
    for (const other of edges) if (crosses(edge, other)) sum += CROSSING;
  }
  return sum;
}

// Pin Browser's nodes where every edge can be seen. The same graph gets the same picture.
export function untangle(models, relationships) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const nodes = models.map(({ radius }) => ({ x: random(), y: random(), radius }));
  const edges = relationships
    .filter(({ source, target }) => source !== target)
    .map(({ source, target, caption }) => ({
      a: nodes[models.indexOf(source)],
      b: nodes[models.indexOf(target)],
      shortest: caption.trim() ? SHORTEST.captioned : SHORTEST.plain,
    }));

  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const temperature = 600 * 0.002 ** (sweep / SWEEPS);
    for (const node of nodes) {
      const { x, y } = node;
      const before = cost(node, nodes, edges);
      const reach = 1000 * random() ** 3; // mostly a nudge, and now and then a leap
      node.x += reach * (random() - 0.5);
      node.y += reach * (random() - 0.5);
      const rise = cost(node, nodes, edges) - before;
      if (random() > Math.exp(-rise / temperature)) Object.assign(node, { x, y });
    }
  }
  nodes.forEach(({ x, y }, at) => Object.assign(models[at], { x, y, fx: x, fy: y }));
}
