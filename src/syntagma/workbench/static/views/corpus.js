// Corpus: query the index that the server was started with.

import { Pager, Tabs, whole } from "../parts/controls.js";
import { action, bar, block, table } from "../parts/display.js";
import { announce, counted, fill, h, number, own } from "../parts/dom.js";
import { Editor } from "../parts/editor.js";
import { Choice, Form, line } from "../parts/form.js";
import { Output, empty, prose } from "../parts/output.js";

export const route = "corpus";
export const title = "Corpus";
export const purpose = "Find a word or a pattern in a corpus, and see the company that it keeps.";
export const defaults = {
  query: "",
  field: "",
  value: "",
  tab: "concordance",
  page: "1",
  by: "lower",
};

const LINES = 25;
const PARTS = 40;
const EVERYWHERE = ["", "All documents"];
const PATTERN = /($^)|("[^"]*")|([<>]{1,2}[\w:|]*|[&|])/gu;
const TABS = {
  concordance: "Concordance",
  frequencies: "Frequencies",
  collocates: "Collocates",
  sketch: "Word sketch",
  dispersion: "Dispersion",
};
const HINT =
  'Type words, a pattern such as `whal.*`, tests such as `[lemma="be"]`, `[]` for any token, or `[] >obj []` for a relation.';

function examplesFor({ example, attributes }) {
  return {
    "A word": { query: example, tab: "concordance" },
    "An ending": { query: ".*ing", tab: "frequencies" },
    ...(attributes.includes("upos") && {
      "Adjective and noun": { query: '[upos="ADJ"] [upos="NOUN"]', tab: "concordance" },
    }),
    ...(attributes.includes("deprel") && {
      "Verb and object": { query: '[upos="VERB"] >obj []', tab: "frequencies" },
    }),
  };
}

export function build(view) {
  const query = new Editor("query", "Query", PATTERN, { rows: 1, hint: HINT });
  const field = new Choice("field", "Search in", [EVERYWHERE]);
  const value = line("value", "Is", { wide: false });
  const form = new Form(view, {
    rows: [query, [field, value]],
    action: "Search",
    resets: ["page"],
  });
  const about = h("p.about");
  form.element.prepend(about);
  form.element.classList.add("low");
  const by = new Choice("by", "Count by");
  by.control.addEventListener("input", () => view.set({ by: by.value }));
  const pager = new Pager("Page", (page) => view.set({ page }, { replace: true }));
  const summary = h("p.summary");
  const output = new Output(form, () => {
    pager.hide();
    fill(summary);
  });
  const tabs = new Tabs(view, TABS, [
    h("div.toolbar", summary, by.element, pager.element),
    output.element,
  ]);
  const lookUp = (word) =>
    action(word, () => view.set({ query: exactly(word), tab: "concordance", page: 1 }));
  let corpus;

  function describe(answer) {
    corpus = answer;
    const sample = "For your own corpus, run `syntagma serve --index FOLDER`.";
    fill(
      about,
      h("strong", own(corpus.name)),
      ` · ${counted(corpus.tokens, "token")}. `,
      corpus.is_sample && prose(sample),
    );
    field.offer([EVERYWHERE, ...corpus.fields.map((name) => [name, `Those whose ${name}`])]);
    by.offer([...new Set([...corpus.attributes, ...corpus.fields])].map((name) => [name, name]));
    form.offer(examplesFor(corpus));
  }

  function show(state, reset) {
    const filled = () => ({ ...state, query: state.query || (corpus?.example ?? "") });
    form.show(filled(), reset);
    const tab = tabs.show(state.tab);
    by.value = state.by;
    by.element.hidden = tab !== "frequencies";
    value.element.hidden = !state.field;
    if (tab !== "concordance") pager.hide();
    output.load(async (ask) => {
      if (!corpus) describe(await ask("/api/corpus"));
      query.value ||= filled().query;
      const where = state.field && state.value ? { where: { [state.field]: [state.value] } } : {};
      const get = (name, settings) =>
        ask(`/api/corpus/${name}`, { query: filled().query, ...where, ...settings }).catch(
          blameQuery,
        );
      const lines = (page) =>
        get("concordance", { offset: (page - 1) * LINES, limit: LINES, context: 10 });
      const { total } = await lines(1);
      const rate = number(Number(((total * 1e6) / corpus.tokens).toPrecision(3)));
      fill(
        summary,
        h("strong", counted(total, "match", "matches")),
        total > 0 && !where.where && ` · ${rate} per million tokens`,
      );
      announce(summary.textContent);
      const pages = Math.ceil(total / LINES);
      if (pages < 2) pager.hide();
      if (!total) return empty("Nothing in the corpus matches.");
      if (tab === "frequencies")
        return frequencies(await get(tab, { by: state.by, limit: 100 }), total);
      if (tab === "collocates") return collocates(await get(tab));
      if (tab === "sketch" && !corpus.attributes.includes("deprel")) {
        return empty("A word sketch needs dependencies, and this index was built without them.");
      }
      if (tab === "sketch") return sketch(await get(tab), lookUp);
      if (tab === "dispersion") return dispersion(await get(tab, { parts: PARTS }));
      const page = whole(state.page, pages);
      const answer = await lines(page);
      if (pages > 1) pager.show(page, pages);
      return concordance(answer.lines, corpus.lang);
    });
  }

  return { element: h("div.stacked", form.element, tabs.element), show };
}

function blameQuery(error) {
  if (error.code === "notation") error.field = "query";
  throw error;
}

const exactly = (word) => `[lemma="${word.replace(/[\\"^$.*+?()[\]{}|]/g, "\\$&")}"%c]`;

function concordance(lines, lang) {
  const rows = lines.map(({ left, match, right, source, metadata }) => {
    const side = (text) => h("span.context", h("span", text));
    const name = metadata.title || source.split(/[\\/]/).findLast(Boolean);
    return h(
      "li",
      h(
        "div.keyed",
        { dir: "auto" },
        side(left),
        " ",
        h("mark", match),
        !/^[\p{Term}\p{Pe}]/u.test(right) && " ",
        side(right),
      ),
      h("span.source", { title: source }, own(name)),
    );
  });
  return h("ol.concordance", { "aria-label": "Concordance", lang }, rows);
}

function frequencies(data, total) {
  const most = data.rows[0]?.[1];
  const rows = data.rows.map(([value, count]) => [
    String(value),
    count,
    `${((100 * count) / total).toFixed(1)}%`,
    bar(count / most),
  ]);
  return [
    table({ header: ["Value", "Count", "Share", ""], rows, right: [1, 2] }, "Frequencies", {
      kind: "bars",
    }),
    data.total > rows.length &&
      h("p.hint", `The commonest ${rows.length} of ${number(data.total)}.`),
  ];
}

function collocates(data) {
  if (!data.rows.length) return empty("No word is seen twice near the matches.");
  const best = Math.max(...data.rows.map((row) => row[3]));
  const rows = data.rows.map(([word, together, alone, score]) => [
    word,
    together,
    alone,
    score.toFixed(2),
    bar(score / best),
  ]);
  return table(
    { header: ["Word", "Together", "In all", "Score", ""], rows, right: [1, 2, 3] },
    "Collocates",
    { kind: "bars" },
  );
}

function sketch(data, lookUp) {
  if (!data.rows.length) return empty("The matches have no grammatical relations to show.");
  const groups = [...Map.groupBy(data.rows, ([relation]) => relation)].map(([relation, found]) => {
    const rows = found.map(([, word, together, dice]) => [lookUp(word), together, dice.toFixed(1)]);
    return block(
      relation,
      table({ header: ["Word", "Count", "logDice"], rows, right: [1, 2] }, relation),
    );
  });
  return h("div.sketch", groups);
}

function dispersion({ parts, evenness }) {
  const most = Math.max(...parts.map((part) => part.count));
  const columns = parts.map(({ count, start, end, source }) => {
    const label = `${counted(count, "match", "matches")} in tokens ${number(start + 1)} to ${number(end)}, ${source}`;
    return h(
      "li",
      { title: label, style: { "--end": count / most } },
      h("span.unseen", label),
      count > 0 && h("i"),
    );
  });
  const found = parts.filter((part) => part.count).length;
  const spread =
    evenness === null ? "" : ` Juilland’s D is ${evenness.toFixed(2)}, where 1 is an even spread.`;
  return [
    h(
      "p",
      `The corpus is cut into ${counted(parts.length, "equal part")}, and ${found} of them hold a match.${spread}`,
    ),
    h(
      "figure.dispersion",
      h("small", counted(most, "match", "matches")),
      h("ol", { "aria-label": "Matches in each part of the corpus" }, columns),
      h("figcaption", h("span", "Start"), h("span", `Token ${number(parts.at(-1).end)}`)),
    ),
  ];
}
