// Making elements and files. All text enters a page through text nodes.

const byId = (id) => document.getElementById(id);
const formatCount = new Intl.NumberFormat("en").format;
const formatShare = (share) => `${Math.round(share * 100)}%`;
const plural = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
const separated = (items, mark = " ") => items.flatMap((item, index) => (index ? [mark, item] : [item]));

/** Text as it is searched: without case, accents or typographic variants. */
const folded = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{Cf}]/gu, "").replace(/[’‘ʼ]/g, "'")
    .replace(/[«»“”]/g, '"').replace(/[‐–]/g, "-").replaceAll("œ", "oe").replaceAll("æ", "ae");

function pushTo(map, key, value) {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** A function among the attributes is a handler, such as `onclick`. */
function filled(node, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) node.append(child);
  return node;
}
const html = (name, attributes, ...children) =>
  filled(document.createElement(name), attributes, children);
const svg = (name, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
const note = (...children) => html("p", { class: "note" }, children);
const action = (text, onclick) => html("button", { class: "action", onclick }, text);

/** The first items in a container, and a button for more, which hands the focus on to them. */
function unfolding(container, items, draw, first) {
  const more = action("", () => {
    const [added] = extend(first * 5);
    (added.matches("a, button") ? added : filled(added, { tabindex: -1 })).focus();
  });
  function extend(count) {
    const shown = container.children.length;
    const added = items.slice(shown, shown + count).map(draw);
    const left = items.length - shown - added.length;
    container.append(...added);
    more.textContent = `Show more (${formatCount(left)} left)`;
    more.hidden = !left;
    return added;
  }
  extend(first);
  return [container, more];
}

function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
