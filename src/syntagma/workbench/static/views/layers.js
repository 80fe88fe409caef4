// How Analyse shows each layer of a page of sentences.

import { block, markup, picture, table } from "../parts/display.js";
import { directionOf, h, number, own } from "../parts/dom.js";
import { empty } from "../parts/output.js";

const MOST_CHAINS = 50;
const MOST_MENTIONS = 30;

/** Return a numbered list, with what `draw` makes of each sentence and its number. */
function bySentence(answer, draw, kind = "ruled") {
  const items = answer.sentences.map((sentence, i) => {
    const n = answer.offset + i + 1;
    return h("li", h("span.count", number(n)), h("div", { lang: answer.lang }, draw(sentence, n)));
  });
  return h(`ol.sentences.${kind}`, items);
}

const quoted = (sentence) => h("p.quoted", { dir: "auto" }, sentence.text);
const highlighted = (name) => (sentence) => h("div.reading", markup(sentence.pictures[name]));
const drawn = (name, noun) => (sentence, n) =>
  h(
    "div",
    { dir: directionOf(sentence.text) },
    picture(sentence.pictures[name], `${noun} ${n}`, { scale: 1.1 }),
  );

function tokens(sentence, n) {
  const features = (token) =>
    Object.entries(token.feats ?? {})
      .map((pair) => pair.join("="))
      .join(" ");
  const columns = Object.entries({
    "No.": (token) => token.id,
    Word: (token) => h("strong", own(token.text)),
    Lemma: (token) => token.lemma,
    UPOS: (token) => token.upos,
    XPOS: (token) => token.xpos,
    Head: (token) => token.head,
    Relation: (token) => token.deprel,
    Entity: (token) => token.entity && token.entity.replace(/^O$/, ""),
    Features: (token) => ("feats" in token ? h("span.muted", features(token)) : null),
  }).filter(([, read]) => read(sentence.tokens[0]) != null);
  const header = columns.map(([name]) => name);
  const rows = sentence.tokens.map((token) => columns.map(([, read]) => read(token)));
  const right = [header.indexOf("No."), header.indexOf("Head")];
  return [
    quoted(sentence),
    table({ header, rows, right }, `Tokens of sentence ${n}`, { kind: "tokens" }),
  ];
}

function roles(sentence) {
  if (!sentence.predicates.length) return [quoted(sentence), h("p.hint", "No predicate.")];
  return highlighted("roles")(sentence);
}

function coreference(answer) {
  const isHere = (mention) =>
    mention.start >= answer.sentences[0].start && mention.end <= answer.sentences.at(-1).end;
  const chains = answer.chains.filter((chain) => chain.mentions.some(isHere));
  const rows = chains.slice(0, MOST_CHAINS).map(({ id, main, mentions }) => {
    const words = mentions
      .slice(0, MOST_MENTIONS)
      .map((mention) => h("span.tag", own(mention.text)));
    const more = mentions.length - words.length;
    return [
      id,
      h("strong", own(main)),
      h("div.tags", words, more > 0 && `and ${number(more)} more`),
    ];
  });
  const list = table({ header: ["Chain", "Refers to", "Mentions"], rows, right: [0] }, "Chains", {
    kind: "wrapped",
  });
  return [
    bySentence(answer, highlighted("coref"), "close"),
    rows.length ? block("Chains", list) : empty("Nothing here is mentioned twice."),
  ];
}

function senses(answer) {
  return bySentence(answer, (sentence, n) => {
    const rows = sentence.tokens
      .filter((token) => token.sense)
      .map(({ text, sense }) => {
        const href = `#words/wordnet?${new URLSearchParams({ word: sense, other: "" })}`;
        return [h("strong", own(text)), h("a", { href }, sense), answer.senses[sense]];
      });
    const data = { header: ["Word", "Sense", "Definition"], rows };
    return [
      quoted(sentence),
      rows.length > 0 && table(data, `Senses in sentence ${n}`, { kind: "wrapped.folding.senses" }),
    ];
  });
}

export const LAYERS = {
  tokens: { label: "Tokens", draw: (answer) => bySentence(answer, tokens) },
  entities: {
    label: "Entities",
    needs: "entities",
    draw: (answer) => bySentence(answer, highlighted("entities"), "close"),
  },
  dependencies: {
    label: "Dependencies",
    needs: "dependencies",
    draw: (answer) => bySentence(answer, drawn("dependencies", "Dependency tree")),
  },
  phrases: {
    label: "Phrases",
    needs: "constituents",
    draw: (answer) => bySentence(answer, drawn("constituents", "Phrase tree")),
  },
  roles: { label: "Roles", needs: "roles", draw: (answer) => bySentence(answer, roles) },
  coreference: { label: "Coreference", needs: "coref", draw: coreference },
  senses: { label: "Senses", needs: "senses", draw: senses },
};
