// Grammar lab: edit a grammar, page through a sentence's parses, and step through the parser.

import { Pager, Tabs, whole } from "../parts/controls.js";
import { block, code, facts, picture } from "../parts/display.js";
import { announce, counted, h, notation, number, own } from "../parts/dom.js";
import { Editor, GRAMMAR } from "../parts/editor.js";
import { Choice, Form, line } from "../parts/form.js";
import { Output, empty } from "../parts/output.js";
import { EXAMPLES, FIRST } from "./grammars.js";
import { drawStep, ribbon } from "./steps.js";

export const route = "grammar";
export const title = "Grammar lab";
export const purpose = "Write a grammar, page through the parses, and watch any algorithm work.";
export const defaults = {
  ...FIRST,
  kind: "auto",
  algorithm: "",
  tab: "parses",
  parse: "1",
  step: "1",
};

const TREES = 10; // In one request.
const STEPS = 5000;
const EARLIER = 8; // Pages of steps, in which a step's premises are looked for.
const MOST_PARSES = 100_000;
const MOST_STEPS = 1_000_000;
const KINDS = {
  auto: "CFG",
  dep: "Dependency",
  rtn: "Networks",
  ccg: "CCG",
  mcfg: "MCFG",
  tag: "TAG",
};

/** Return a count of any size, or "infinite", in words. */
function amount(count) {
  if (count === "infinite") return "infinitely many";
  return count.length > 24
    ? `about ${count[0]}.${count.slice(1, 3)} × 10^${count.length - 1}`
    : number(BigInt(count));
}

export function build(view) {
  const editor = new Editor("grammar", "Grammar", GRAMMAR, { rows: 10 });
  const algorithm = new Choice("algorithm", "Algorithm", [["", "Default"]]);
  const form = new Form(view, {
    rows: [
      editor,
      line("sentence", "Sentence"),
      [new Choice("kind", "Notation", Object.entries(KINDS)), algorithm],
    ],
    action: "Parse",
    examples: EXAMPLES,
    resets: ["parse", "step"],
    live: true,
  });
  const parses = new Pager("Parse", (parse) => view.set({ parse }, { replace: true }));
  const steps = new Pager("Step", (step) => view.set({ step }, { replace: true }), {
    slider: true,
  });
  const hidePagers = () => [parses, steps].forEach((pager) => pager.hide());
  const output = new Output(form, hidePagers);
  const toolbar = h("div.toolbar", parses.element, steps.element);
  const tabs = new Tabs(view, { parses: "Parses", steps: "Steps" }, [toolbar, output.element]);

  async function showParse(ask, question, state) {
    let at = whole(state.parse, MOST_PARSES);
    const page = () =>
      ask("/api/grammar/parse", { ...question, offset: at - 1 - ((at - 1) % TREES), limit: TREES });
    let answer = await page();
    const last =
      answer.count === "infinite" ? MOST_PARSES : Math.min(Number(answer.count), MOST_PARSES);
    if (last && at > last) {
      at = last;
      answer = await page();
    }
    const tree = answer.trees[at - 1 - answer.offset];
    if (!tree) {
      parses.hide();
      announce("No parse");
      return answer.explanation
        ? explained(answer, (sentence) => view.set({ sentence }))
        : empty("No parse.");
    }
    parses.show(at, last, amount(answer.count));
    announce(`Parse ${at} of ${amount(answer.count)}`);
    const order = tree.probability === null ? "smallest" : "likeliest";
    return [
      String(last) !== answer.count &&
        h(
          "p.hint",
          `You can page through the ${order} ${counted(last, "parse")}. The rest are counted, not built.`,
        ),
      picture(tree.svg, "Parse tree", { scale: 1.15, fitted: true }),
      tree.meanings.map(({ svg }) => svg && picture(svg, "Meaning")),
      facts([
        ["Probability", tree.probability?.toPrecision(4)],
        ...tree.meanings.map(({ text }) => ["Meaning", code(text)]),
        ["Brackets", code(tree.text)],
      ]),
    ];
  }

  async function showStep(ask, question, state) {
    const page = (number) =>
      ask("/api/grammar/steps", { ...question, offset: number * STEPS, limit: STEPS });
    const answer = await page(0);
    if (!answer.total) {
      steps.hide();
      return empty("The parser took no step. The Parses tab says why.");
    }
    const last = Math.min(answer.total, MOST_STEPS);
    const at = whole(state.step, last);
    const current = Math.floor((at - 1) / STEPS);
    const first = Math.max(0, current - EARLIER);
    let done = [];
    for (let each = first; each <= current; each++) done = done.concat((await page(each)).steps);
    steps.show(at, last, number(answer.total));
    return drawStep(answer, done.slice(0, at - first * STEPS), at);
  }

  function show(state, reset) {
    form.show(state, reset);
    const tab = tabs.show(state.tab);
    (tab === "steps" ? parses : steps).hide();
    output.load(async (ask) => {
      const grammar = { grammar: state.grammar, kind: state.kind };
      const { algorithms, findings } = await ask("/api/grammar/check", grammar);
      editor.advise(findings.map((finding) => ({ ...finding, cause: finding.message })));
      algorithm.offer(algorithms.map((name, i) => [i ? name : "", name]));
      // A grammar of a new kind may not have the algorithm that was chosen for the last.
      const chosen = algorithms.indexOf(state.algorithm) > 0 ? state.algorithm : "";
      algorithm.value = chosen;
      const question = { ...grammar, sentence: state.sentence, algorithm: chosen || null };
      return (tab === "steps" ? showStep : showParse)(ask, question, state);
    });
  }

  return { element: h("div.split", form.element, tabs.element), show };
}

function explained({ tokens, explanation }, retry) {
  const { message, position, suggestions } = explanation;
  const [headline, ...details] = message.split("\n").filter((text) => !text.startsWith("    "));
  const fixes = suggestions.map((word) => {
    const onclick = () => retry(tokens.with(position, word).join(" "));
    return h("button.chip", { type: "button", onclick }, "Use ", own(word));
  });
  return h(
    "div.explanation",
    h("p.verdict.bad", "No parse"),
    h("p.headline", notation(headline)),
    position !== null && ribbon(tokens, position, position + 1, "fault"),
    details.length > 0 &&
      block(
        "Why",
        details.map((text) => h("p", notation(text.replace(/^grammar:(\d+):\d+/, "Line $1")))),
        h("div.tags", fixes),
      ),
  );
}
