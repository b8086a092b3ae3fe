// Trees, from bracket notation to SVG. All text enters the page through text nodes.

const byId = (id) => document.getElementById(id);
const formatCount = new Intl.NumberFormat("en").format;
const plural = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) node.append(child);
  return node;
}
const html = (name, attributes, ...children) =>
  filled(document.createElement(name), attributes, children);
const svg = (name, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

const unescapeWord = (leaf) => leaf.replaceAll("-LRB-", "(").replaceAll("-RRB-", ")");
const isRest = (node) => node.label.startsWith("@") && node.word === null;
const isSlot = (node) => node.word === null && !node.children.length;
const shownLabel = (label) => label.replace(/^@/, "…");

/** A node has a label, a word or null, children, and its half-open span of leaves. */
function parseTree(brackets) {
  const stack = [{ children: [] }];
  let leaves = 0;
  for (const [, label, word] of brackets.matchAll(/\(([^ ]*) ([^ ()]*)|\)/g)) {
    if (label !== undefined) {
      stack.push({ label, word: word ? unescapeWord(word) : null, children: [], start: leaves });
      continue;
    }
    const node = stack.pop();
    node.end = node.children.length ? leaves : ++leaves;
    stack.at(-1).children.push(node);
  }
  return stack[0].children[0];
}

const leavesOf = (node) => (node.children.length ? node.children.flatMap(leavesOf) : [node]);

const ruler = document.createElement("canvas").getContext("2d");
const fontOf = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

function drawTree(tree) {
  const [ROW, GAP] = [44, 16];
  const fonts = { label: `600 13px ${fontOf("--sans")}`, word: `italic 17px ${fontOf("--serif")}` };
  function widthOf(text, font) {
    ruler.font = font;
    return ruler.measureText(text).width;
  }

  // A box has its width, its label's place within that, and its height in rows above the tags.
  function layout(node) {
    const text = shownLabel(node.label) + (isSlot(node) ? " ↓" : "");
    const own = Math.max(widthOf(text, fonts.label) + 8, widthOf(node.word ?? "", fonts.word)) + GAP;
    const boxes = node.children.map(layout);
    let [width, height] = [0, 0];
    for (const box of boxes) {
      box.left = width;
      width += box.width;
      height = Math.max(height, box.height + 1);
    }
    const centre = boxes.length ? (boxes[0].centre + boxes.at(-1).left + boxes.at(-1).centre) / 2 : 0;
    const shift = Math.max(own / 2 - centre, 0);
    for (const box of boxes) box.left += shift;
    width = shift + Math.max(width, centre + own / 2);
    return { node, text, own, boxes, width, height, centre: shift + centre };
  }

  const root = layout(tree);
  const shapes = [];
  let branches = "";
  const topOf = (box) => (root.height - box.height) * ROW + 4;
  function place(box, left) {
    const [x, y, { node }] = [left + box.centre, topOf(box), box];
    if (isSlot(node)) {
      const width = box.own - GAP / 2;
      shapes.push(svg("rect", { x: x - width / 2, y, width, height: 21, rx: 4 }));
    }
    const style = isSlot(node) ? "slot" : node.label.startsWith("MW") ? "mwe" : "";
    shapes.push(svg("text", { x, y: y + 15, class: style }, box.text));
    if (node.word !== null) shapes.push(svg("text", { x, y: y + 38, class: "word" }, node.word));
    for (const child of box.boxes) {
      branches += `M${x} ${y + 21}L${left + child.left + child.centre} ${y + ROW - 1}V${topOf(child) - 1}`;
      place(child, left + child.left);
    }
  }
  place(root, 0);
  const words = leavesOf(tree).map((leaf) => leaf.word ?? shownLabel(leaf.label));
  const [width, height] = [Math.ceil(root.width), root.height * ROW + 52];
  const description = `Tree of ${shownLabel(tree.label)}: ${words.join(" ")}`;
  const image = svg("svg", { width, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description },
    svg("path", { d: branches }), shapes);
  // A wide tree shrinks while it stays legible, and then scrolls.
  image.style.minWidth = `${width * 0.7}px`;
  return html("div", { class: "tree" }, image);
}
