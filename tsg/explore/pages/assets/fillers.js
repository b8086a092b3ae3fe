// Where a fragment fits in the treebank: the twin of fillers.py, which a test holds it to.

const joined = (tokens) => tokens.join(" ").replace(/(?<=['(]) | (?=[,.)](?: |$))/g, "");

class Concordance {
  constructor({ trees, terminals, leftward }) {
    this.leftward = leftward;
    this.places = new Map();
    trees.forEach((brackets, index) => {
      const sentence = { number: index + 1, tokens: [], terminals: terminals[index] };
      const add = (node) => {
        if (node.word !== null) sentence.tokens.push(node.word);
        node.children.forEach(add);
        if (!this.places.has(node.label)) this.places.set(node.label, []);
        this.places.get(node.label).push([sentence, node]);
      };
      add(parseTree(brackets));
    });
  }

  /** Every match, those in short sentences first. */
  matches(fragment) {
    const found = [];
    const label = isRest(fragment) ? fragment.label.slice(1) : fragment.label;
    for (const [sentence, node] of this.places.get(label) ?? []) {
      for (const place of isRest(fragment) ? this.rests(node) : [node]) {
        const slots = [];
        if (!fits(fragment, place, sentence.terminals, slots)) continue;
        const textOf = ({ start, end }) => joined(sentence.tokens.slice(start, end)).toLowerCase();
        found.push({ sentence, place, slots, fillers: slots.map(textOf) });
      }
    }
    return found.sort((a, b) => a.sentence.tokens.length - b.sentence.tokens.length);
  }

  *rests(node) {
    for (let size = 2; size < node.children.length; size++) {
      yield restOf(node, this.leftward ? node.children.slice(0, size) : node.children.slice(-size));
    }
  }
}

function restOf(node, children) {
  const label = node.label.replace(/^@?/, "@");
  return { label, word: null, children, start: children[0].start, end: children.at(-1).end };
}

function fits(fragment, node, terminals, slots) {
  if (fragment.label !== node.label) return false;
  if (fragment.word !== null) return node.word !== null && fragment.word === terminals[node.start];
  if (isSlot(fragment)) return slots.push(node) > 0;
  let { children } = node;
  const wanted = fragment.children;
  const extra = children.length - wanted.length;
  if (extra > 0 && isRest(wanted[0])) {
    children = [restOf(node, children.slice(0, extra + 1)), ...children.slice(extra + 1)];
  } else if (extra > 0 && isRest(wanted.at(-1))) {
    children = [...children.slice(0, -extra - 1), restOf(node, children.slice(-extra - 1))];
  }
  return (
    children.length === wanted.length &&
    wanted.every((part, index) => fits(part, children[index], terminals, slots))
  );
}
