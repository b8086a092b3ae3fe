// Trees and fragments, from bracket notation.

const unescapeWord = (leaf) => leaf.replaceAll("-LRB-", "(").replaceAll("-RRB-", ")");
const isRest = (node) => node.label.startsWith("@") && node.word === null;
const isSlot = (node) => node.word === null && !node.children.length;
const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)];
const leavesOf = (node) => (node.children.length ? node.children.flatMap(leavesOf) : [node]);
const yieldOf = (tree) => leavesOf(tree).map((leaf) => leaf.word ?? shownLabel(leaf.label)).join(" ");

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
