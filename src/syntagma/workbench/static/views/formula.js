// Logic: a formula, a lambda term or a DRS, and its other forms.

import { plainCard } from "../parts/controls.js";
import { block, code, facts, picture, records } from "../parts/display.js";
import { announce, capitalised, h, notation } from "../parts/dom.js";
import { Editor, LOGIC } from "../parts/editor.js";
import { Form } from "../parts/form.js";
import { Output, empty } from "../parts/output.js";

export const route = "logic/formula";
export const title = "Formulas";
export const purpose = "Reduce a lambda term, draw a discourse as boxes, and resolve its pronouns.";
export const defaults = { formula: "([x,y],[farmer(x), donkey(y), own(x,y)]) -> ([],[feed(x,y)])" };

const EXAMPLES = {
  "Donkey sentence": {},
  "Lambda reduction": { formula: String.raw`(\P Q.all x.(P(x) -> Q(x)))(\y.owl(y))(\z.sleep(z))` },
  "A pronoun": { formula: "([x,y],[woman(x), dog(y), own(x,y)]) + ([z],[she(z), smile(z)])" },
  Negation: { formula: "([x],[Sam(x), -([y],[car(y), own(x,y)])])" },
  Quantifiers: { formula: "all x.(person(x) -> exists y.love(x,y))" },
};
const NORMAL_FORMS = { nnf: "negation", prenex: "prenex", cnf: "conjunctive", skolem: "Skolem" };
export const NOTATION =
  "Write `all x.`, `exists x.`, `-`, `&`, `|`, `->`, `<->` and `=`, or their symbols.";

/** Return a formula as boxes if it has any, or else as a line. */
export const shown = ({ svg, unicode }, name) =>
  svg ? picture(svg, name, { scale: 1.15 }) : h("p.formula", notation(unicode));

/** Forms that are the same share a line. */
function normalForms(forms) {
  return [...Map.groupBy(Object.keys(forms), (name) => forms[name].unicode)].map(
    ([text, names]) => [
      capitalised(
        `${new Intl.ListFormat("en-GB").format(names.map((name) => NORMAL_FORMS[name]))} normal form`,
      ),
      h("span.formula", notation(text)),
    ],
  );
}

export function build(view) {
  const hint = `${NOTATION} A function is \`\\x.dog(x)\`, and a box is \`([x],[dog(x)])\`.`;
  const form = new Form(view, {
    rows: [new Editor("formula", "Formula", LOGIC, { rows: 1, hint }), []],
    action: "Show",
    examples: EXAMPLES,
    live: true,
  });
  const output = new Output(form);

  function show(state, reset) {
    form.show(state, reset);
    output.load(async (ask) => {
      if (!state.formula.trim()) return empty("Type a formula.");
      const answer = await ask("/api/logic/formula", { formula: state.formula });
      const { simplified, resolved, first_order: firstOrder, reductions } = answer;
      const last = resolved ?? simplified;
      announce(last.unicode);
      const isSimple = simplified.text === answer.text;
      return [
        !isSimple && block("As written", h("p.formula", notation(answer.unicode))),
        block(isSimple ? "Formula" : "Simplified", shown(simplified, "Formula")),
        resolved &&
          resolved.text !== simplified.text &&
          block("With pronouns resolved", shown(resolved, "Resolved")),
        firstOrder &&
          firstOrder.text !== last.text &&
          block("In first-order logic", shown(firstOrder, "Translation")),
        reductions.rows.length > 1 &&
          block("Reductions", records(reductions, "Reductions", { notations: [1, 2] })),
        facts([
          ...normalForms(answer.normal_forms),
          ["Type", answer.type && code(answer.type)],
          ["Free variables", answer.free.length ? code(answer.free.join(", ")) : "None"],
        ]),
      ];
    });
  }

  return { element: h("div.split", form.element, plainCard(output.element)), show };
}
