// What Browser has no setting for. It draws with D3, which keeps each node and edge of the graph
// on its element, as `__data__`.
import { untangle } from "./untangle.js";

const MOST_NODES = 40; // a larger picture is left to Browser's own layout
const placed = new WeakSet();
const model = (element) => element.__data__;
let collapsed = false;

// Browser opens its Overview panel over a new picture. Close it once: Browser then keeps to
// whatever the user chooses.
function collapseOverview() {
  const button = document.querySelector('[aria-label="Collapse the node properties display"]');
  collapsed = Boolean(button);
  button?.click();
}

// Lay out a picture that is new, or has grown by a double-click.
function place(picture, nodes, edges) {
  if (nodes.every((node) => placed.has(node))) return;
  const hasGrown = nodes.some((node) => placed.has(node));
  for (const node of nodes) placed.add(Object.assign(node, { fx: null, fy: null }));
  if (nodes.length > MOST_NODES) return;
  untangle(nodes, edges);
  // Browser fits only a new picture to its frame. It draws the new places in the next frame.
  const fit = () => picture.parentElement?.querySelector('[aria-label="zoom-to-fit"]')?.click();
  if (hasGrown) requestAnimationFrame(() => requestAnimationFrame(fit));
}

// Browser styles by label and type alone. kb.grass also has rules by a property, which it ignores.
function colour(nodes, edges) {
  const grass = JSON.parse(localStorage.getItem("neo4j.grass")) ?? {};
  const fill = (element, selector, value) => {
    for (const part of element.querySelectorAll(selector)) part.style.fill = value ?? "";
  };
  const offensive = new Set();
  for (const element of edges) {
    const { type, source, propertyMap } = model(element);
    fill(element, ".b-outline", grass[`relationship.${type}.${propertyMap.verdict}`]?.color);
    if (String(propertyMap.offensive) === "true") offensive.add(source);
  }
  for (const element of nodes) {
    const rule = offensive.has(model(element)) ? grass["node.Word.offensive"] : undefined;
    fill(element, ".b-outline", rule?.color);
    fill(element, ".caption", rule?.["text-color-internal"]);
  }
}

// Browser breaks a caption only at a space, and cuts off the rest: the part of speech goes first.
function wrapCaption(node) {
  const { labels, propertyMap, radius } = model(node);
  const name = (labels.includes("Word") ? propertyMap.id : propertyMap.name) ?? "";
  const shown = [...node.querySelectorAll("text.caption")];
  const [start, cut] = shown.map((line) => line.textContent.trim()).join(" ").split("…");
  if (cut === undefined || name.includes("…") || !name.startsWith(start)) return;

  const size = parseFloat(shown[0].getAttribute("font-size"));
  const letters = Math.floor((3.4 * radius) / size); // a letter is about half as wide as high
  const lines = [""];
  for (const part of name.split(/(?<=[ _-])|(?=\.[a-z](?:\.\d+)?$)/)) {
    if (lines.at(-1) && lines.at(-1).length + part.length > letters) lines.push("");
    lines[lines.length - 1] += part;
  }
  lines.forEach((text, at) => {
    const line = Object.assign(shown[0].cloneNode(), { textContent: text });
    line.setAttribute("y", size * (at + 0.8 - lines.length / 2));
    node.append(line);
  });
  for (const line of shown) line.remove();
}

new MutationObserver(() => {
  if (!collapsed) collapseOverview();
  for (const picture of document.querySelectorAll("svg.neod3viz")) {
    const nodes = [...picture.querySelectorAll("g.node")];
    const edges = [...picture.querySelectorAll("g.relationship")];
    if (!nodes.length) continue;
    place(picture, nodes.map(model), edges.map(model));
    nodes.forEach(wrapCaption);
    colour(nodes, edges);
  }
}).observe(document.body, { childList: true, subtree: true });
