// Logic: whether a goal follows, with a proof or a countermodel.

import { plainCard } from "../parts/controls.js";
import { block, code, facts, picture, records } from "../parts/display.js";
import { announce, capitalised, h } from "../parts/dom.js";
import { Editor, LOGIC } from "../parts/editor.js";
import { Choice, Form } from "../parts/form.js";
import { Output, empty } from "../parts/output.js";
import { NOTATION } from "./formula.js";

export const route = "logic/proof";
export const title = "Proofs";
export const purpose = "Ask whether a goal follows. You get a proof, or a world in which it fails.";
export const defaults = {
  assumptions: "all x.(man(x) -> mortal(x))\nman(socrates)\ndog(fido)",
  goal: "exists x.mortal(x)",
  method: "auto",
};

const METHODS = { auto: "Each in turn", tableau: "Tableau", resolution: "Resolution", z3: "Z3" };
const EXAMPLES = {
  Syllogism: {},
  Countermodel: { assumptions: "all y.exists x.love(x,y)", goal: "exists x.all y.love(x,y)" },
  "The drinker": { assumptions: "", goal: "exists x.(drink(x) -> all y.drink(y))" },
  Resolution: { assumptions: "P | Q\nP -> R\nQ -> R", goal: "R", method: "resolution" },
  Equality: { assumptions: "hesperus = phosphorus\nplanet(hesperus)", goal: "planet(phosphorus)" },
};
const VERDICTS = {
  valid: ["good", "The goal follows from the assumptions."],
  invalid: ["bad", "The assumptions can be true while the goal is false."],
  unknown: ["warning", "The search found neither a proof nor a countermodel."],
};

export function build(view) {
  const form = new Form(view, {
    rows: [
      new Editor("assumptions", "Assumptions, one a line", LOGIC, { rows: 5 }),
      new Editor("goal", "Goal", LOGIC, { rows: 1, hint: NOTATION }),
      [new Choice("method", "Method", Object.entries(METHODS))],
    ],
    action: "Prove",
    examples: EXAMPLES,
  });
  const output = new Output(form);

  function show(state, reset) {
    form.show(state, reset);
    output.load(async (ask) => {
      if (!state.goal.trim()) return empty("Type a goal.");
      const { status, reason, core, countermodel, proof, svg } = await ask(
        "/api/logic/prove",
        state,
      );
      const [mood, meaning] = VERDICTS[status];
      announce(`${status}. ${meaning}`);
      const lines =
        proof?.rows.length > 0 && records(proof, "Proof", { notations: [1, 4], kind: "proof" });
      return [
        h(`p.verdict.${mood}`, capitalised(status)),
        h("p.headline", meaning, reason && ` ${capitalised(reason)}.`),
        countermodel && block("Countermodel", model(countermodel)),
        core.length > 0 &&
          block(
            "It rests on",
            core.map((formula) => h("p", code(formula))),
          ),
        svg && block("Tableau", picture(svg, "Tableau", { scale: 1.15 })),
        lines && block("Line by line", lines),
      ];
    });
  }

  return { element: h("div.split", form.element, plainCard(output.element)), show };
}

function written(value) {
  if (!Array.isArray(value)) return String(value);
  const tuple = (parts) =>
    Array.isArray(parts) && parts.length > 1 ? `(${parts.join(", ")})` : String(parts);
  return value.length ? `{${value.map(tuple).join(", ")}}` : "∅";
}

function model({ domain, valuation }) {
  const pairs = [["Domain", domain], ...Object.entries(valuation)];
  return facts(pairs.map(([name, value]) => [name, code(written(value))]));
}
