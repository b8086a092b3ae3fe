// Training: the verdict of `tsg report`, and each traced quantity, with a line for each chain.

const formatValue = (value, digits) => value.toLocaleString("en", { maximumSignificantDigits: digits });

/** A chart that is scaled to its own values. The sweeps before `shadedTo` have a grey ground. */
function chartOf(name, sweeps, chains, shadedTo = sweeps[0]) {
  const values = chains.flat();
  const [low, high] = [Math.min, Math.max].map((extreme) => values.reduce((a, b) => extreme(a, b)));
  const [LEFT, RIGHT, TOP, BOTTOM] = [70, 430, 12, 160];
  const x = (sweep) => LEFT + ((RIGHT - LEFT) * (sweep - sweeps[0])) / Math.max(sweeps.at(-1) - sweeps[0], 1);
  const y = (value) => BOTTOM - (BOTTOM - TOP) * (low === high ? 0.5 : (value - low) / (high - low));
  const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);
  // The levels need enough digits to differ.
  const digits = Math.min(Math.max(3, Math.ceil(Math.log10(Math.abs(high) / (high - low) || 1)) + 2), 7);
  const levels = [...new Set([low, (low + high) / 2, high])].map((value) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(value)}H${RIGHT}` }),
    label(LEFT - 8, y(value) + 4, "end", formatValue(value, digits)),
  ]);
  const lines = chains.map((chain) =>
    svg("path", { d: `M${chain.map((value, index) => `${x(sweeps[index])} ${y(value)}`).join("L")}h0` }));
  return svg("svg", { viewBox: "0 0 440 186", role: "img", "aria-label": name },
    svg("rect", { x: LEFT, y: TOP, width: x(shadedTo) - LEFT, height: BOTTOM - TOP }), levels, lines,
    label(LEFT, 180, "start", formatCount(sweeps[0])), label((LEFT + RIGHT) / 2, 180, "middle", "sweep"),
    label(RIGHT, 180, "end", formatCount(sweeps.at(-1))));
}

function curveOf({ name, sweeps, chains, diagnosis }) {
  const half = sweeps.findIndex((sweep) => sweep > sweeps.at(-1) / 2);
  const figure = (caption, ...chart) =>
    html("figure", {}, html("figcaption", { class: "note" }, caption), chartOf(`${name}: ${caption}`, ...chart));
  return html("section", {},
    html("h3", {}, name[0].toUpperCase() + name.slice(1), " ", html("span", { class: "note" }, diagnosis)),
    figure("All sweeps", sweeps, chains, sweeps[half]),
    figure("The second half, at its own scale", sweeps.slice(half), chains.map((chain) => chain.slice(half))));
}

function trainingOf({ verdict, curves }) {
  if (!curves.length) return html("p", { class: "verdict" }, verdict);
  const [{ chains, sweeps }] = curves;
  return [
    html("p", { class: "verdict" }, verdict),
    note(`${plural(chains.length, "chain")} of ${plural(sweeps.at(-1), "sweep")}, with a line for each chain. `,
      "The figures leave out the first half, which is shaded. R-hat is near 1 when the chains agree and no longer drift, ",
      "and the effective size is the number of independent draws that they are worth."),
    curves.map(curveOf),
  ];
}
