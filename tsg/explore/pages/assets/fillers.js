// Where a fragment fits in the treebank: the twin of fillers.py, which a test holds it to.

const byLength = (a, b) => a.sentence.tokens.length - b.sentence.tokens.length;
const lemmasOf = (sentence, { start, end }) => sentence.lemmas.slice(start, end).join(" ");
const textOf = ({ tokens, spaces }, start, end) =>
  tokens.slice(start, end).map((token, index) => (index ? spaces[start + index] : "") + token).join("");
const largestFirst = (groups) => [...groups.values()].sort((a, b) => b.length - a.length);

/** A slot's fillers, counted by their lemmas. A phrase is shown in its commonest spelling. */
function fillersOf(matches, slot) {
  function spelling({ sentence, slots, fillers }) {
    const { start, end } = slots[slot];
    return end - start === 1 ? fillers[slot] : textOf(sentence, start, end).toLowerCase();
  }
  return largestFirst(Map.groupBy(matches, (match) => match.fillers[slot])).map((group) => ({
    key: `${slot + 1} ${group[0].fillers[slot]}`,
    text: spelling(largestFirst(Map.groupBy(group, spelling))[0][0]),
    matches: group,
  }));
}

class Concordance {
  constructor({ trees, wordings, leftward }) {
    this.leftward = leftward;
    this.places = new Map();
    trees.forEach((brackets, index) => {
      const [terminals, lemmas, spaces] = wordings[index];
      const sentence = { number: index + 1, tokens: [], terminals, lemmas, spaces };
      const add = (node) => {
        if (node.word !== null) sentence.tokens.push(node.word);
        node.children.forEach(add);
        pushTo(this.places, node.label, [sentence, node]);
      };
      add(parseTree(brackets));
    });
  }

  /** Every match of any of a fragment's forms, those in short sentences first. */
  matches(forms) {
    const found = [];
    for (const [sentence, node] of this.places.get(isRest(forms[0]) ? wholeLabel(forms[0].label) : forms[0].label) ?? []) {
      for (const place of isRest(forms[0]) ? this.rests(node) : [node]) {
        for (const fragment of forms) {
          const slots = [];
          if (!fits(fragment, place, sentence.terminals, slots)) continue;
          found.push({ sentence, place, slots, fillers: slots.map((slot) => lemmasOf(sentence, slot)) });
        }
      }
    }
    return found.sort(byLength);
  }

  /** The brackets that hold a known expression. */
  uses({ label, words }) {
    return (this.places.get(label) ?? [])
      .filter(([sentence, place]) => folded(lemmasOf(sentence, place)) === words.join(" "))
      .map(([sentence, place]) => ({ sentence, place, slots: [], fillers: [] })).sort(byLength);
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
    wanted.every((child, index) => fits(child, children[index], terminals, slots))
  );
}
