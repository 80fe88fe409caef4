// Words: the senses of a word in WordNet, and the graph above them.

import { action, block, facts, picture } from "../parts/display.js";
import { announce, capitalised, counted, h, own } from "../parts/dom.js";
import { Choice, Form, line } from "../parts/form.js";
import { Output, empty } from "../parts/output.js";

export const route = "words/wordnet";
export const title = "WordNet";
export const purpose = "Walk through WordNet: choose a sense, then click any node of its graph.";
export const defaults = { word: "dog", other: "cat", pos: "", synset: "" };

const PARTS_OF_SPEECH = { "": "Any", noun: "Noun", verb: "Verb", adj: "Adjective", adv: "Adverb" };
const MOST_RELATED = 40; // Shown at once, for each relation.
const EXAMPLES = {
  "dog and cat": {},
  bank: { word: "bank", other: "" },
  "run (verb)": { word: "run", other: "", pos: "verb" },
  "piano and violin": { word: "piano", other: "violin", pos: "noun" },
  Einstein: { word: "Einstein", other: "" },
};

export function build(view) {
  const form = new Form(view, {
    rows: [
      [line("word", "Word"), line("other", "Compare with", { placeholder: "Optional" })],
      [new Choice("pos", "Part of speech", Object.entries(PARTS_OF_SPEECH))],
    ],
    action: "Look up",
    examples: EXAMPLES,
    resets: ["synset"],
  });
  const output = new Output(form);
  // Antonyms and derivations are words, and all else that can be chosen is a synset.
  const choose = (name) =>
    view.set(/\.[nvars]\.\d+$/.test(name) ? { synset: name } : { word: name, pos: "", synset: "" });

  function show(state, reset) {
    form.show(state, reset);
    output.load(async (ask) => {
      const senses = async (field, pos) => {
        try {
          return (await ask("/api/wordnet", { word: state[field].trim(), pos: pos || null }))
            .synsets;
        } catch (error) {
          if (error.code === "invalid" && field !== "synset") error.field = field;
          throw error;
        }
      };
      if (!state.word.trim())
        return empty("Type a word, or the name of a sense such as `dog.n.01`.");
      const found = await senses("word", state.pos);
      if (!found.length) return empty("WordNet has no such sense.");
      const [chosen] = state.synset ? await senses("synset") : found;
      const others = state.other.trim() ? await senses("other") : [];
      const other = others.find((each) => each.pos === chosen.pos) ?? others[0];
      const graph = await ask("/api/wordnet/graph", {
        synsets: [chosen.name, other?.name].filter(Boolean),
      });
      announce(`${chosen.name}: ${chosen.definition}`);
      const meeting =
        other &&
        other.name !== chosen.name &&
        graph.meeting.map((name) =>
          action(name, () => choose(name), { "data-key": `meeting ${name}` }),
        );
      return h(
        "div.lexicon",
        h(
          "section.card.senses",
          h("h2", counted(found.length, "sense"), " of ", own(state.word)),
          senseList(found, chosen, choose),
        ),
        h(
          "section.card.entry",
          entry(chosen),
          h(
            "div.beside",
            block(
              "Hypernyms",
              clickable(picture(graph.svg, "Hypernym graph"), graph, chosen, choose),
              meeting &&
                h(
                  "p.hint.tags",
                  meeting.length
                    ? [`It meets ${other.name} at`, meeting]
                    : `It never meets ${other.name}.`,
                ),
            ),
            block("Relations", relations(chosen, choose)),
          ),
        ),
      );
    });
  }

  form.element.classList.add("inline");
  return { element: h("div.stacked", form.element, output.element), show };
}

function senseList(senses, chosen, choose) {
  const items = senses.map(({ name, definition }) => {
    const attributes = {
      type: "button",
      "data-key": `sense ${name}`,
      "aria-current": name === chosen.name,
      onclick: () => choose(name),
    };
    return h("li", h("button", attributes, h("strong", name), h("span", definition)));
  });
  return h("ul", items);
}

function entry({ name, lemmas, definition, examples }) {
  return h(
    "header",
    h("h2", own(lemmas.join(", ").replaceAll("_", " ")), " ", h("code.tag", name)),
    h("p.definition", definition),
    examples.map((example) => h("p.example", `“${example}”`)),
  );
}

function relations(synset, choose) {
  const pairs = Object.entries(synset.relations).map(([relation, names]) => {
    const links = names.map((name) =>
      action(name, () => choose(name), { "data-key": `${relation} ${name}` }),
    );
    const rest = links.splice(MOST_RELATED);
    const more =
      rest.length > 0 && h("details", h("summary", `${rest.length} more`), h("div.tags", rest));
    return [
      capitalised(relation.replaceAll("_", " ")),
      names.length && [h("div.tags", links), more],
    ];
  });
  return pairs.length ? facts(pairs) : h("p.hint", "None.");
}

/** Make each node of the library's picture a button. */
function clickable(figure, graph, chosen, choose) {
  const names = new Set(graph.nodes.map((node) => node.name));
  figure.querySelector("svg").setAttribute("role", "group");
  for (const label of figure.querySelectorAll("g > text")) {
    const [node, name] = [label.parentElement, label.textContent];
    if (!names.has(name)) continue;
    Object.assign(node, {
      role: "button",
      tabIndex: 0,
      ariaLabel: name,
      ariaCurrent: name === chosen.name,
    });
    node.dataset.key = `node ${name}`;
    node.addEventListener("click", () => choose(name));
    node.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(name);
    });
  }
  return figure;
}
