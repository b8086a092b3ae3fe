// The explorer's controls and list.

const [PAGE_ROWS, SAMPLE_MEMBERS] = [60, 6];

async function unpacked(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const grammar = await unpacked(byId("data").textContent);
const index = new Index(grammar);
const concordance = grammar.treebank && new Concordance(grammar.treebank);
const [form, list, detail] = ["filters", "list", "detail"].map(byId);
const narrow = matchMedia("(max-width: 860px)");
let [found, current, detailTimer] = [[], null, 0];

function rowOf(row) {
  const members = grammar.members[row] ?? [];
  const sample = members.slice(0, SAMPLE_MEMBERS).join(", ") + (members.length > SAMPLE_MEMBERS ? ", …" : "");
  return html("button", { class: "row", tabindex: -1, "data-row": row },
    html("span", {}, ruleOf(parseTree(grammar.brackets[row])), html("span", { class: "members" }, sample)),
    html("span", {}, formatUses(grammar.count[row])),
    html("span", {}, formatShare(grammar.share[row])),
    html("span", {}, String(Math.round(grammar.gain[row]))));
}

function extendList() {
  const shown = list.children.length;
  filled(list, {}, Array.from(found.slice(shown, shown + PAGE_ROWS), rowOf));
  // Rules that differ only in their tags show them.
  for (const twins of Map.groupBy(list.querySelectorAll(".rule"), (rule) => rule.textContent).values()) {
    for (const rule of twins) rule.classList.toggle("tagged", twins.length > 1);
  }
  byId("more").hidden = list.children.length === found.length;
}

/** Only the current row is a tab stop: the arrow keys reach the others. */
function select(button) {
  if (current) filled(current, { tabindex: -1, "aria-current": false }, []);
  current = button && filled(button, { tabindex: 0, "aria-current": true }, []);
}

function showDetail() {
  clearTimeout(detailTimer);
  byId("fragment").replaceChildren(current ? detailOf(grammar, current.dataset.row, concordance) : "");
  detail.scrollTop = 0;
}

function search() {
  found = index.find(Object.fromEntries(new FormData(form)));
  byId("status").textContent = plural(found.length, "fragment");
  byId("nothing").hidden = found.length > 0;
  list.replaceChildren();
  extendList();
  byId("results").scrollTop = 0;
  select(list.firstElementChild);
  // Matching against a large treebank can wait for a pause in the typing.
  clearTimeout(detailTimer);
  detailTimer = setTimeout(showDetail, 150);
}

/** On a narrow screen, the fragment takes the list's place. */
function setOpen(open) {
  document.body.classList.toggle("open", open);
  if (narrow.matches) (open ? byId("back") : current)?.focus();
}

function moveTo(button) {
  if (!button) return;
  select(button);
  button.focus();
  showDetail();
}

function showView(name) {
  for (const tab of document.querySelectorAll("nav button")) {
    tab.setAttribute("aria-pressed", tab.value === name);
    byId(tab.value).hidden = tab.value !== name;
  }
}

list.onclick = (event) => {
  moveTo(event.target.closest(".row"));
  setOpen(true);
};
list.onkeydown = (event) => {
  if (event.key === "ArrowDown") {
    if (!current.nextElementSibling) extendList();
    moveTo(current.nextElementSibling);
  } else if (event.key === "ArrowUp") {
    if (current.previousElementSibling) moveTo(current.previousElementSibling);
    else form.elements.text.focus();
  } else return;
  event.preventDefault();
};
form.elements.text.onkeydown = (event) => {
  if (event.isComposing || !["ArrowDown", "Enter"].includes(event.key)) return;
  event.preventDefault();
  moveTo(current);
};
document.onkeydown = (event) => {
  if (event.key === "Escape") setOpen(false);
  if (event.key === "/" && !event.target.matches("input")) {
    event.preventDefault();
    showView("browser");
    setOpen(false);
    form.elements.text.select();
    form.elements.text.focus();
  }
};
form.oninput = search;
form.onsubmit = (event) => event.preventDefault();
byId("clear").onclick = () => {
  form.reset();
  search();
  form.elements.text.focus();
};
byId("more").onclick = extendList;
byId("back").onclick = () => setOpen(false);
for (const tab of document.querySelectorAll("nav button")) tab.onclick = () => showView(tab.value);

const option = (text, value) => html("option", { value }, text);
const roots = [...new Set(grammar.root)].map((root) => [shownLabel(grammar.labels[root]), root]);
roots.sort((a, b) => (a[0] < b[0] ? -1 : 1));
filled(form.elements.root, {}, roots.map(([label, root]) => option(label, root)));
filled(form.elements.kind, {}, grammar.kinds.map(option));
filled(byId("training"), {}, drawCurves(grammar.curves));
search();
showDetail();
document.body.classList.add("ready");
