// The legend, and each sentence's tree, drawn when it is asked for.

const HUES = [250, 70, 150, 20, 310, 195, 110, 350];
const BATCH_SENTENCES = 200;

const isFirstPiece = (mark) => !mark.classList.contains("resumes");
const marks = [...document.querySelectorAll("mark")];
const groups = [...Map.groupBy(marks, (mark) => mark.dataset.label)];
groups.sort((a, b) => b[1].length - a[1].length).forEach(([label, group], rank) => {
  const box = html("input", { type: "checkbox", checked: "", autocomplete: "off" });
  const count = html("span", { class: "note" }, formatCount(group.filter(isFirstPiece).length));
  const entry = html("label", {}, box, ` ${label} `, count);
  for (const node of [entry, ...group]) node.style.setProperty("--hue", HUES[rank % HUES.length]);
  box.onchange = () => {
    for (const mark of group) mark.classList.toggle("off", !box.checked);
    for (const article of new Set(group.map((mark) => mark.closest("article")))) {
      article.classList.toggle("found", article.querySelector("mark:not(.off)") !== null);
    }
  };
  byId("legend").append(entry);
});

const expressions = plural(marks.filter(isFirstPiece).length, "expression");
const sentences = plural(document.querySelectorAll("article").length, "sentence");
byId("summary").textContent = `${expressions} in ${sentences}`;
byId("gaps").hidden = marks.every(isFirstPiece);
byId("only").onchange = (event) => document.body.classList.toggle("only", event.target.checked);

const main = document.querySelector("main");
const items = [...main.children];
main.replaceChildren();
for (let start = 0; start < items.length; start += BATCH_SENTENCES) {
  main.append(html("div", {}, items.slice(start, start + BATCH_SENTENCES)));
}
document.body.classList.add("ready");

main.onclick = ({ target: button }) => {
  if (!button.matches("[data-tree]")) return;
  const article = button.parentElement;
  const open = button.getAttribute("aria-expanded") === "false";
  button.setAttribute("aria-expanded", open);
  for (const node of article.querySelectorAll(".tree, .expressions")) node.remove();
  if (!open) return;
  // A tooltip needs a mouse, so the lemmas and probabilities are written out too.
  const titles = [...article.querySelectorAll("mark")].filter(isFirstPiece)
    .map((mark) => `${mark.dataset.label} ${mark.title}`);
  article.append(drawTree(parseTree(button.dataset.tree)),
    html("div", { class: "note expressions" }, titles.join(" · ")));
};
