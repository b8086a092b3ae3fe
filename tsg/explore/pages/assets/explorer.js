// The explorer's controls. Each changes the address, and `show` draws what the address holds.

const FILTERS = ["text", "kind", "root", "size", "count", "share", "order"];
const TYPING_PAUSE = 150;

async function unpacked(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const grammar = await unpacked(byId("data").textContent);
const [form, panel] = ["filters", "detail"].map(byId);
const narrow = matchMedia("screen and (max-width: 860px)");
const address = new Address(["tab", ...FILTERS, "open", "filler"], show);
const index = new Index(grammar);
const results = new Results(grammar, byId("results"));
const detail = new Detail(grammar, byId("fragment"), address);
let [found, detailTimer] = [null, 0];

function show() {
  const { tab, open, filler } = address.view;
  for (const button of document.querySelectorAll("nav [data-tab]")) {
    const isChosen = (button.dataset.tab === "training") === (tab === "training");
    button.setAttribute("aria-pressed", isChosen);
    byId(button.dataset.tab || "browser").hidden = !isChosen;
  }
  // On a narrow screen, an open fragment takes the list's place.
  const wasOpen = document.body.classList.contains("open");
  document.body.classList.toggle("open", open !== "");
  if (address.hasChanged(...FILTERS)) search();
  if (open) results.reveal(open);
  else if (wasOpen && narrow.matches && !form.contains(document.activeElement)) results.focus();

  clearTimeout(detailTimer);
  // A tree is drawn to fit the panel, which must be on the screen for that.
  if (!panel.offsetWidth) return;
  const showDetail = () => detail.show(open || results.current?.dataset.key, filler);
  // Matching against a large treebank can wait for a pause in the typing.
  if (address.gesture === "text") detailTimer = setTimeout(showDetail, TYPING_PAUSE);
  else showDetail();
}

function search() {
  for (const name of FILTERS) {
    const field = form.elements[name];
    if (field.value !== address.view[name]) field.value = address.view[name];
    // An address may ask for what this model lacks.
    if (field.selectedIndex < 0) field.value = "";
  }
  found = index.find(Object.fromEntries(new FormData(form)));
  const { expressions, rows } = found;
  byId("status").textContent = `${plural(expressions.length, "known expression")}, ${plural(rows.length, "fragment")}`;
  byId("nothing").hidden = expressions.length + rows.length > 0;
  byId("active").textContent = FILTERS.slice(1).filter((name) => form.elements[name].value).length || "";
  results.show(found);
  byId("results").scrollTop = 0;
}

function moveTo(button) {
  if (!button) return;
  results.focus(button);
  if (!narrow.matches && button.dataset.key) address.go({ open: button.dataset.key, filler: "" }, "arrows");
}

byId("results").onclick = ({ target }) => {
  const row = target.closest("[data-key]");
  if (!row) return;
  results.focus(row);
  address.go({ open: row.dataset.key, filler: "" });
  if (narrow.matches) panel.focus();
};
byId("results").onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  if (step < 0 && !results.neighbour(step)) form.elements.text.focus();
  else moveTo(results.neighbour(step));
};
form.elements.text.onkeydown = (event) => {
  if (event.isComposing || !["ArrowDown", "Enter"].includes(event.key)) return;
  event.preventDefault();
  moveTo(results.current);
};
form.oninput = ({ target }) =>
  address.go({ [target.name]: target.value, open: "", filler: "" }, target.matches("input") ? target.name : null);
form.onsubmit = (event) => event.preventDefault();
document.onkeydown = (event) => {
  if (byId("help").matches(":popover-open")) return;
  if (event.key === "Escape" && narrow.matches) byId("back").click();
  if (event.key === "/" && !event.target.matches("input")) {
    event.preventDefault();
    address.go(narrow.matches ? { tab: "", open: "", filler: "" } : { tab: "" });
    form.elements.text.select();
    form.elements.text.focus();
  }
};
panel.onclick = (event) => {
  // A link goes with the fragment that holds it, so the focus needs somewhere to stay.
  if (event.target.closest("a")) panel.focus();
};
byId("clear").onclick = () => {
  address.go(Object.fromEntries([...FILTERS, "open", "filler"].map((name) => [name, ""])));
  form.elements.text.focus();
};
narrow.onchange = show;
byId("back").onclick = () => address.go({ open: "", filler: "" });
byId("unfold").onclick = ({ currentTarget: button }) => button.setAttribute("aria-expanded", button.ariaExpanded !== "true");
// The mark tells a spreadsheet that the file is in UTF-8.
byId("save").onclick = () => download("fragments.tsv", "text/tab-separated-values", `\ufeff${tableOf(grammar, found)}`);
for (const button of document.querySelectorAll("nav [data-tab]")) button.onclick = () => address.go({ tab: button.dataset.tab });

const roots = [...grammar.labels].sort((a, b) => isMwe(b) - isMwe(a) || a.startsWith("@") - b.startsWith("@"));
const option = (value, text) => html("option", { value }, text);
filled(form.elements.root, {}, roots.map((root) => option(root, [shownLabel(root), nameOf(root)].filter(Boolean).join(" · "))));
filled(form.elements.kind, {}, grammar.kinds.map((kind) => option(kind, kind)));
filled(byId("legend"), {}, roots.filter((label) => !label.startsWith("@")).map((label) => html("li", {}, namedLabel(label))));
filled(byId("training"), {}, [trainingOf(grammar.training)]);
show();
if (narrow.matches && address.view.open) panel.focus();
document.body.classList.add("ready");
