// The training curves: one chart for each traced quantity, one line for each chain.

const formatValue = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 }).format;

function drawCurve({ name, sweeps, chains }) {
  const values = chains.flat();
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const title = html("h3", {}, name[0].toUpperCase() + name.slice(1));
  if (low === high) {
    return html("figure", {}, title, html("p", { class: "note" }, `Constant at ${formatValue(low)}.`));
  }
  const [LEFT, RIGHT, TOP, BOTTOM] = [70, 430, 12, 200];
  const x = (sweep) => LEFT + ((RIGHT - LEFT) * (sweep - 1)) / Math.max(sweeps.at(-1) - 1, 1);
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);
  const levels = [low, (low + high) / 2, high].map((value) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(value)}H${RIGHT}` }),
    label(LEFT - 8, y(value) + 4, "end", formatValue(value)),
  ]);
  const lines = chains.map((chain) =>
    svg("path", { d: `M${chain.map((value, index) => `${x(sweeps[index])} ${y(value)}`).join("L")}h0` }));
  const last = chains.reduce((sum, chain) => sum + chain.at(-1), 0) / chains.length;
  const ending = `Ends at ${formatValue(last)}${chains.length > 1 ? ", as a mean over the chains" : ""}.`;
  const chart = svg("svg", { viewBox: "0 0 440 226", role: "img", "aria-label": `${name} by sweep` },
    levels, lines, label(LEFT, 220, "start", "1"), label((LEFT + RIGHT) / 2, 220, "middle", "sweep"),
    label(RIGHT, 220, "end", formatCount(sweeps.at(-1))));
  return html("figure", {}, title, html("p", { class: "note" }, ending), chart);
}

function drawCurves(curves) {
  if (!curves.length) return [html("p", {}, "This grammar was counted, not sampled, so it has no curves.")];
  const [{ chains, sweeps }] = curves;
  const run = `${plural(chains.length, "chain")} of ${plural(sweeps.at(-1), "sweep")}`;
  return [html("p", {}, `${run}, with a line for each chain.`), ...curves.map(drawCurve)];
}
