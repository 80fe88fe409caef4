// Words: a finite-state transducer, and a word's path through it.

import { plainCard } from "../parts/controls.js";
import { block, picture, table } from "../parts/display.js";
import { announce, counted, h, own } from "../parts/dom.js";
import { Editor, RULES } from "../parts/editor.js";
import { Choice, Form, line } from "../parts/form.js";
import { Output, empty } from "../parts/output.js";

export const route = "words/transducer";
export const title = "Transducer";
export const purpose = "Compile spelling rules into a machine, and follow a word along its path.";
export const defaults = {
  rules: `define Noun {cat} | {fox} | {spy};
define Number "+SG":0 | "+PL":s;

# spy+s is spies, and fox+s is foxes.
define YToI y -> i || _ s .#.;
define AddE [..] -> e || [x|i] _ s;

regex Noun Number .o. YToI .o. AddE;`,
  text: "foxes",
  direction: "",
  output: "",
};

const DIRECTIONS = { "": "Either way", analyze: "Analyse", generate: "Generate" };
const EXAMPLES = {
  Plurals: {},
  Ambiguity: {
    rules: `Multichar_Symbols +N +V +PL +3SG

LEXICON Root
leaf+N+PL:leaves    # ;
leave+V+3SG:leaves  # ;`,
    text: "leaves",
  },
  "Tagalog infixes": {
    rules: `define Vowel  a | e | i | o | u ;
define Root   {sulat} | {bili} ;
define Infix  [..] -> {um} ||
  .#. \\Vowel* _ Vowel ?* "+ACTOR" ;

regex Root ("+ACTOR") .o. Infix
  .o. "+ACTOR" -> 0 ;`,
    text: "sumulat",
  },
  Weights: { rules: "c [a | e:a::1 | e:u::2] t", text: "cet", direction: "generate" },
  हिन्दी: { rules: '[{लड़क} | {कमर}] ["+SG":ा | "+PL":े]', text: "कमरे" },
  العربية: { rules: '{كتب}\n["+HE":0 | "+SHE":ت]', text: "كتبت" },
};

export function build(view) {
  const hint =
    "A regular expression or a script as in foma, a lexc lexicon, two-level rules, or AT&T text.";
  const form = new Form(view, {
    rows: [
      new Editor("rules", "Rules", RULES, { hint }),
      line("text", "Word or analysis"),
      [new Choice("direction", "Direction", Object.entries(DIRECTIONS))],
    ],
    action: "Apply",
    examples: EXAMPLES,
    resets: ["output"],
    live: true,
  });
  const output = new Output(form);

  function results({ outputs, direction }, state) {
    if (!state.text) return empty("Type a word to see its path.");
    if (!outputs.length)
      return [
        h("p.verdict.bad", "No path"),
        h("p", "The machine does not accept ", own(state.text), "."),
      ];
    const current = state.output || outputs[0].text;
    const buttons = outputs.map(({ text, weight }) => {
      const onclick = () => view.set({ output: text });
      const attributes = {
        type: "button",
        "aria-pressed": text === current,
        "data-key": text,
        onclick,
      };
      return h(
        "button.choice",
        attributes,
        own(text || "ε"),
        weight !== 0 && h("small", `weight ${weight}`),
      );
    });
    return block(direction === "analyze" ? "Analyses" : "Words", h("div.tags", buttons));
  }

  function show(state, reset) {
    form.show(state, reset);
    output.load(async (ask) => {
      const { rules, text } = state;
      const answer = await ask("/api/transducer", {
        rules,
        text,
        direction: state.direction || null,
        output: state.output || null,
      });
      announce(answer.outputs.map((each) => each.text).join(", ") || "No path");
      return [
        results(answer, state),
        answer.path.length > 0 && block("Path", path(answer.path)),
        block(
          `Machine: ${counted(answer.states, "state")}, ${counted(answer.arcs, "arc")}`,
          answer.svg
            ? picture(answer.svg, "Transducer", { scale: 1.15 })
            : h("p.hint", "It is too large to draw."),
        ),
      ];
    });
  }

  return { element: h("div.split", form.element, plainCard(output.element)), show };
}

/** The two tapes, with a column for each arc. */
function path(arcs) {
  const symbol = (text) => (text === "0" ? h("span.muted", "ε") : text);
  const rows = [
    [h("small", "Upper"), ...arcs.map((arc) => symbol(arc.upper))],
    [h("small", "Lower"), ...arcs.map((arc) => symbol(arc.lower))],
  ];
  if (arcs.some((arc) => arc.weight))
    rows.push([h("small", "Weight"), ...arcs.map((arc) => arc.weight)]);
  return table(
    { header: ["States", ...arcs.map((arc) => `${arc.source} → ${arc.target}`)], rows },
    "Path",
    { kind: "grid.tapes" },
  );
}
