// Two ways to lay a tree out. Each gives its size, its branches as a path, and for each node
// the middle of its label and the place of its word.

const LABEL_FONT = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 13 };
const WORD_FONT = { "font-family": "Charter, Georgia, serif", "font-size": 17, "font-style": "italic" };
const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, font, style) {
  ruler.font = `${style} ${font["font-size"]}px ${font["font-family"]}`;
  return ruler.measureText(text).width;
}
const captionOf = (node) => shownLabel(node.label) + (isSlot(node) ? " ↓" : "");
const captionWidth = (node) => widthOf(captionOf(node), LABEL_FONT, "bold") + 8;
const wordWidth = (node) => widthOf(node.word ?? "", WORD_FONT, "italic");

/** The root at the top, and the words in a row. */
function upright(tree) {
  const [ROW, GAP] = [44, 12];
  // A box has its width, its label's place within that, and its height in rows above the tags.
  function measure(node) {
    const own = Math.max(captionWidth(node), wordWidth(node)) + GAP;
    const boxes = node.children.map(measure);
    let [width, height] = [0, 0];
    for (const box of boxes) {
      box.left = width;
      width += box.width;
      height = Math.max(height, box.height + 1);
    }
    const centre = boxes.length ? (boxes[0].centre + boxes.at(-1).left + boxes.at(-1).centre) / 2 : 0;
    const shift = Math.max(own / 2 - centre, 0);
    for (const box of boxes) box.left += shift;
    return { node, boxes, height, width: shift + Math.max(width, centre + own / 2), centre: shift + centre };
  }

  const root = measure(tree);
  const layout = { width: root.width, height: root.height * ROW + 52, branches: "", places: [] };
  const middleOf = (box) => (root.height - box.height) * ROW + 14;
  function place(box, left) {
    const [x, y] = [left + box.centre, middleOf(box)];
    layout.places.push({ node: box.node, x, y, word: { x, y: y + 28 } });
    for (const child of box.boxes) {
      layout.branches += `M${x} ${y + 11}L${left + child.left + child.centre} ${y + ROW - 11}V${middleOf(child) - 11}`;
      place(child, left + child.left);
    }
  }
  place(root, 0);
  return layout;
}

/** The root on the left, and the words in a column, which keeps a long sentence legible. */
function sideways(tree) {
  const [ROW, GAP] = [23, 10];
  const leaves = leavesOf(tree);
  const depthOf = (node) =>
    node.children.length ? captionWidth(node) + GAP + Math.max(...node.children.map(depthOf)) : 0;
  const tagsLeft = 4 + depthOf(tree);
  const wordsLeft = tagsLeft + Math.max(...leaves.map(captionWidth)) + 4;
  const width = wordsLeft + Math.max(...leaves.map(wordWidth)) + 8;
  const layout = { width, height: leaves.length * ROW + 8, branches: "", places: [] };
  function place(node, from) {
    const left = node.children.length ? from : tagsLeft;
    const right = left + captionWidth(node);
    const rows = node.children.map((child) => place(child, right + GAP));
    const y = rows.length ? (rows[0] + rows.at(-1)) / 2 : (node.start + 0.5) * ROW + 4;
    const word = { x: wordsLeft, y: y + 5, "text-anchor": "start" };
    layout.places.push({ node, x: (left + right) / 2, y, word });
    if (node !== tree) layout.branches += `M${from - GAP / 2} ${y}H${left}`;
    if (rows.length) layout.branches += `M${right} ${y}h${GAP / 2}M${right + GAP / 2} ${rows[0]}V${rows.at(-1)}`;
    return y;
  }
  place(tree, 4);
  return layout;
}
