// Logic: questions about a story, answered from its meaning.

import { Tabs } from "../parts/controls.js";
import { block, records } from "../parts/display.js";
import { announce, capitalised, h, own } from "../parts/dom.js";
import { Form, passage } from "../parts/form.js";
import { Output, empty } from "../parts/output.js";
import { shown } from "./formula.js";

export const route = "logic/story";
export const title = "Stories";
export const purpose = "Tell a story in plain English, ask about it, and see the reasoning.";
export const defaults = {
  text: "Every dog barks. Rex is a dog. The man kicked a ball on the beach. He did not catch it. Ann says that Rex stole the ball.",
  questions:
    "Does Rex bark?\nWhere did the man kick a ball?\nDid the man catch the ball?\nDid Rex steal the ball?",
  tab: "answers",
};

const EXAMPLES = {
  "On the beach": {},
  "Who is where": {
    text: "Mary went to the kitchen. John went to the garden. Then Mary went to the office.",
    questions: "Where is Mary?\nWho is in the garden?\nIs Mary in the kitchen?",
  },
  Donkeys: {
    text: "Every farmer who owns a donkey feeds it. Pedro is a farmer. He owns a donkey.",
    questions: "Does Pedro feed a donkey?\nWho owns a donkey?",
  },
};
const MOODS = { yes: "good", no: "bad", unknown: "warning" };

export function build(view) {
  const form = new Form(view, {
    rows: [passage("text", "Story"), passage("questions", "Questions, one a line"), []],
    action: "Ask",
    examples: EXAMPLES,
  });
  const output = new Output(form);
  const tabs = new Tabs(view, { answers: "Answers", meaning: "Meaning" }, output.element);

  function show(state, reset) {
    form.show(state, reset);
    const tab = tabs.show(state.tab);
    output.load(async (ask) => {
      if (!state.text.trim()) return empty("Tell a story.");
      const questions = state.questions
        .split("\n")
        .map((each) => each.trim())
        .filter(Boolean);
      const { drs, formula, omissions, answers } = await ask("/api/story", {
        text: state.text,
        questions,
      });
      const rows = omissions.rows.map(([words, reason, sentence]) => [words, reason, sentence + 1]);
      const missed =
        rows.length > 0 &&
        block(
          "Not understood",
          records({ ...omissions, rows }, "Not understood", { kind: "wrapped" }),
        );
      if (tab === "meaning") {
        return [
          block("As boxes", shown(drs, "Meaning")),
          block("In first-order logic", shown(formula, "Formula")),
          missed,
        ];
      }
      announce(answers.map(({ question, answer }) => `${question} ${answer}.`).join(" "));
      return [
        answers.length ? h("ol.answers", answers.map(answered)) : empty("Ask a question."),
        missed,
      ];
    });
  }

  return { element: h("div.split", form.element, tabs.element), show };
}

function answered({ question, answer, sources, steps }) {
  const [mood, text] = Object.hasOwn(MOODS, answer)
    ? [MOODS[answer], capitalised(answer)]
    : ["plain", answer];
  return h(
    "li",
    h("header", h("h2", own(question)), h(`p.verdict.${mood}`, own(text))),
    sources.map((each) =>
      h("blockquote", own(each.text), " ", h("small", `sentence ${each.number + 1}`)),
    ),
    steps.rows.length > 0 &&
      h("details", h("summary", "Reasoning"), records(steps, "Reasoning", { kind: "wrapped" })),
  );
}
