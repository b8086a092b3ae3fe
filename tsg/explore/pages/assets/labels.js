// Each label's name and colour, and the language of the words.

const language = JSON.parse(byId("language").textContent);
const [names, colours] = [language.names, language.colours].map((table) => new Map(Object.entries(table)));

const isMwe = (label) => label.startsWith("MW");
const wholeLabel = (label) => label.replace(/^@/, "");
const shownLabel = (label) => label.replace(/^@/, "…");

/** A subtype such as `NOUN:lvc` goes by its type. An unknown label has no name. */
function nameOf(label) {
  const whole = wholeLabel(label);
  const name = names.get(whole) ?? names.get(whole.split(/[:.]/)[0]) ?? (isMwe(whole) ? names.get("MWE") : "");
  return whole === label ? name : `part of a phrase: ${name || whole}`;
}

/** Only the labels of MWEs have a colour. This is the twin of `colour_of` in Python. */
function colourOf(label) {
  const whole = wholeLabel(label);
  if (!isMwe(whole)) return "";
  const sum = [...whole].reduce((total, letter) => total + letter.codePointAt(0), 0);
  return colours.get(whole) ?? [...colours.values()][sum % colours.size];
}

function coloured(node, label) {
  const colour = colourOf(label);
  if (colour) node.style.setProperty("--colour", colour);
  return node;
}

const labelOf = (label, style = "label") =>
  coloured(html("span", { class: style, title: nameOf(label) }, shownLabel(label)), label);
const namedLabel = (label) => html("span", {}, labelOf(label), " ", nameOf(label));

/** Words of the model's language, for a screen reader to pronounce and a translator to leave. */
const inLanguage = (node) => filled(node, { lang: language.code, dir: "auto", translate: "no" });
const wordsOf = (text) => inLanguage(html("i", {}, text));
