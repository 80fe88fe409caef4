// Analyse: a text, and each layer of its analysis.

import { Pager, Tabs, whole } from "../parts/controls.js";
import { announce, counted, fill, h, icon, save, toast } from "../parts/dom.js";
import { Choice, Form, passage } from "../parts/form.js";
import { Output, empty, failure } from "../parts/output.js";
import { request, requestFile } from "../parts/server.js";
import { LAYERS } from "./layers.js";

export const route = "analyse";
export const title = "Analyse";
export const purpose = "Paste a text or drop a file, and see every layer of its structure.";
export const defaults = {
  text:
    "Asha Verma joined Google in 2007. She builds robots in California. " +
    "On Monday, she showed the mayor a new car, and he thanked her.",
  lang: "",
  tab: "dependencies",
  page: "1",
};

const PAGE = 10; // Sentences.
const MOST_PAGES = 100_000;
const BY_DEFAULT = ["dependencies", "entities"];
const LANGUAGES = { en: "English", zh: "Chinese", ko: "Korean", id: "Indonesian" };
const FORMATS = [
  ["conllu", "CoNLL-U", "conllu"],
  ["jsonl", "JSON Lines", "jsonl"],
  ["csv", "CSV", "csv"],
  ["html", "Web page", "html"],
  ["brackets", "Bracketed trees", "mrg"],
  ["table", "Plain table", "txt"],
];
const EXAMPLES = {
  News: {},
  Senses: {
    text: "She paid the cheque into her bank. Then she played the bass in a jazz band.",
    tab: "senses",
  },
  中文: { text: "她昨天在北京买了一本书。这本书很有意思。", tab: "dependencies" },
  한국어: { text: "친구가 어제 우리 집에 왔다.", tab: "dependencies" },
  Indonesia: { text: "Ibunya membeli buku-buku itu di pasar kemarin.", tab: "dependencies" },
};

export function build(view) {
  const text = passage("text", "Text");
  const lang = new Choice("lang", "Language", [["", "Automatic"], ...Object.entries(LANGUAGES)]);
  const chooser = h("input", {
    type: "file",
    hidden: true,
    onchange: () => read(chooser.files[0]),
  });
  const upload = h(
    "button",
    { type: "button", onclick: () => chooser.click() },
    icon("upload"),
    "Upload a file",
  );
  const form = new Form(view, {
    rows: [text, [lang, upload, chooser]],
    action: "Analyse",
    examples: EXAMPLES,
    resets: ["page"],
    live: true,
  });
  const pager = new Pager("Page", (page) => view.set({ page }, { replace: true }));
  const summary = h("p.summary");
  const output = new Output(form, clear);
  const trouble = h("div");
  const labels = Object.fromEntries(
    Object.entries(LAYERS).map(([name, layer]) => [name, layer.label]),
  );
  const toolbar = h("div.toolbar", summary, pager.element);
  const tabs = new Tabs(view, labels, [trouble, toolbar, output.element], exportMenu(download));
  const element = h("div.stacked", form.element, tabs.element);
  form.element.classList.add("low");
  acceptDrops(element, read);

  let latestFile;
  const subject = () => ({ text: view.state.text, lang: view.state.lang || null });

  function clear() {
    pager.hide();
    fill(summary);
  }

  async function read(file) {
    if (!file) return;
    chooser.value = ""; // So that the same file can be chosen again.
    latestFile = file;
    const before = text.value;
    const isWanted = () => latestFile === file && text.value === before;
    toast("Reading the file…");
    try {
      const answer = await request(`/api/read?${new URLSearchParams({ name: file.name })}`, file);
      if (!isWanted()) return toast("");
      view.set({ text: answer.text, lang: lang.value, page: 1 }, { reset: true });
      toast([`Read ${file.name}.`, ...(answer.warnings ?? [])].join(" "));
    } catch (error) {
      toast("");
      if (isWanted()) text.blame({ message: error.message });
    }
  }

  async function download(format, extension) {
    fill(trouble);
    toast("Preparing the file…");
    try {
      const all = ["default", ...Object.values(LAYERS).flatMap((layer) => layer.needs ?? [])];
      const { layers, lang } = await request("/api/analyze/view", {
        ...subject(),
        layers: all,
        limit: 1,
      });
      const name = `analysis.${extension}`;
      save(await requestFile("/api/analyze/export", { ...subject(), lang, layers, format }), name);
      toast(`Saved ${name}.`);
    } catch (error) {
      toast("");
      fill(trouble, failure(error));
    }
  }

  function show(state, reset) {
    form.show(state, reset);
    fill(trouble);
    const { needs, draw, label } = LAYERS[tabs.show(state.tab)];
    output.load(async (ask) => {
      const layers = needs && !BY_DEFAULT.includes(needs) ? ["default", needs] : null;
      const pageAt = (page) =>
        ask("/api/analyze/view", { ...subject(), layers, offset: (page - 1) * PAGE, limit: PAGE });
      let page = whole(state.page, MOST_PAGES);
      let answer = await pageAt(page);
      const pages = Math.ceil(answer.sentence_count / PAGE);
      clear();
      if (!pages) return empty("Type or paste some text, or drop a file here.");
      if (page > pages) answer = await pageAt((page = pages));
      if (pages > 1) pager.show(page, pages);
      const language = LANGUAGES[answer.lang] ?? answer.lang;
      fill(
        summary,
        [
          language,
          counted(answer.sentence_count, "sentence"),
          counted(answer.token_count, "token"),
        ].join(" · "),
      );
      announce(`${label}: ${summary.textContent}`);
      return !needs || answer.layers.includes(needs)
        ? draw(answer)
        : empty(`${label}: not available for this text.`);
    });
  }

  return { element, show };
}

function exportMenu(download) {
  const button = h("summary.button", icon("download"), "Export");
  const close = () => {
    menu.open = false;
    button.focus();
  };
  const items = FORMATS.map(([format, label, extension]) => {
    const onclick = () => {
      close();
      download(format, extension);
    };
    return h(
      "button",
      { type: "button", onclick },
      label,
      h("small", { "aria-hidden": true }, `.${extension}`),
    );
  });
  const menu = h(
    "details.menu",
    { onkeydown: (event) => event.key === "Escape" && close() },
    button,
    h("div", items),
  );
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, (event) => menu.contains(event.target) || (menu.open = false));
  }
  return menu;
}

/** While `element` is on the page, a file may be dropped anywhere. */
function acceptDrops(element, read) {
  const listen = (type, react) =>
    document.addEventListener(type, (event) => {
      if (!element.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      element.classList.toggle("dropping", type === "dragover");
      react?.(event);
    });
  listen("dragover");
  listen("dragleave");
  listen("drop", (event) => read(event.dataTransfer.files[0]));
}
