// A tree as a figure. Its image carries its own fonts and colours, so it can be saved as it is.

const [INK, BRANCH] = ["#1e2228", "#6b727c"];
const LEGIBLE_SCALE = 0.7;

function shapesOf({ node, x, y, word }) {
  const colour = colourOf(node.label);
  const width = captionWidth(node);
  const frame = { x: x - width / 2, y: y - 10, width, height: 20, rx: 4, fill: "none", stroke: colour || BRANCH };
  const name = [nameOf(node.label), isSlot(node) && "an open slot"].filter(Boolean).join("; ");
  const weight = colour || isSlot(node) ? "bold" : "normal";
  const label = svg("g", {}, svg("title", {}, name),
    isSlot(node) ? svg("rect", { ...frame, "stroke-dasharray": "3 2" }) : [],
    svg("text", { x, y: y + 5, fill: colour || INK, "font-weight": weight }, captionOf(node)));
  if (node.word === null) return coloured(label, node.label);
  // XML has no way to write a control character.
  const text = node.word.replace(/[\p{Cc}\ufffe\uffff]/gu, "\ufffd");
  return [coloured(label, node.label),
    svg("text", { ...word, ...WORD_FONT, class: "word", fill: INK, lang: language.code }, text)];
}

function imageOf(tree, layout) {
  const [width, height] = [Math.ceil(layout.width), layout.height];
  const description = `Tree of ${shownLabel(tree.label)}: ${yieldOf(tree)}`.replace(/\p{Cc}/gu, "");
  return svg("svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description,
      "text-anchor": "middle", ...LABEL_FONT },
    svg("rect", { class: "paper", width, height, fill: "white" }),
    svg("path", { d: layout.branches, fill: "none", stroke: BRANCH, "stroke-linejoin": "round" }),
    layout.places.map(shapesOf));
}

/** The names of a tree's labels, for those who can't hover: on paper, by touch or by ear. */
function keyOf(tree) {
  const nodes = nodesOf(tree);
  const labels = [...new Set(nodes.map((node) => node.label))].filter(nameOf);
  const slot = html("span", {}, html("span", { class: "label" }, "↓"), " open slot");
  return html("figcaption", { class: "note key" }, separated([...labels.map(namedLabel), ...nodes.some(isSlot) ? [slot] : []]));
}

/** The whole tree, in `room` pixels. It is turned if that makes it easier to read. */
function drawTree(tree, room, fileName) {
  const layouts = [upright(tree), sideways(tree)];
  if (layouts[0].width * LEGIBLE_SCALE > room && layouts[1].width < layouts[0].width) layouts.reverse();
  const frame = html("div", { translate: "no" }, imageOf(tree, layouts[0]));
  const turn = () => frame.replaceChildren(imageOf(tree, layouts.reverse()[0]));
  const save = () =>
    download(`${fileName}.svg`, "image/svg+xml", new XMLSerializer().serializeToString(frame.firstChild));
  return html("figure", { class: "tree" },
    html("div", { class: "actions" }, action("Turn", turn), action("Save as SVG", save)), frame, keyOf(tree));
}
