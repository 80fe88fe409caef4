"""From a folder of PDFs to answers, each with its file, its page and the sentence that says so.

    python examples/jobs/pdf_answers.py                        # The sample
    python examples/jobs/pdf_answers.py my-pdfs/ -q "Who signed the lease?"
    python examples/jobs/pdf_answers.py my-pdfs/ --json < questions.txt

It needs the `documents` extra. Other documents in the folder are read too, but have no pages.
"""

import argparse
import json
import sys
from pathlib import Path

import syntagma as sg
from syntagma import qa

SAMPLE = Path(__file__).parent / "pdfs"
SAMPLE_QUESTIONS = [
    "When was the ferry company founded?",
    "How many passengers did the ferries carry in 2023?",
    "Where are the life jackets kept?",
    "Why was the night service cancelled?",
    "How much does a day ticket cost?",
    "Who designed the lighthouse?",
]


class Shelf:
    """Documents that are read and indexed once, for any number of questions."""

    def __init__(self, paths, on_error):
        self.documents = {
            each.source: each for each in sg.read_documents(*paths, on_error=on_error)
        }
        texts = ((source, document.read()) for source, document in self.documents.items())
        self.index = sg.SearchIndex.build(texts)

    def ask(self, question, model=None):
        found = qa.ask(question, self.index, model=model)
        if not found.found:
            return {"question": question, "answer": None, "reason": found.reason}
        return {
            "question": question,
            "answer": " ".join(found.text.split()),  # A PDF breaks its lines anywhere.
            "file": found.source,
            "page": self.documents[found.source].page_at(found.start),
            "sentence": " ".join(found.sentence.split()),
        }


def described(result):
    if result["answer"] is None:
        return f"{result['question']}\n  No answer: {result['reason']}\n"
    place = result["file"] + (f", page {result['page']}" if result["page"] else "")
    return f"{result['question']}\n  {result['answer']}\n  {place}: {result['sentence']}\n"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", metavar="PATH")
    parser.add_argument("-q", "--question", action="append", help="or else one a line on stdin")
    parser.add_argument("--json", action="store_true", help="write a line of JSON for each")
    parser.add_argument("--model", help="a pretrained reader, which needs the pretrained extra")
    options = parser.parse_args()

    shelf = Shelf(options.paths or [SAMPLE], lambda error: print(error, file=sys.stderr))
    if not shelf.documents:
        sys.exit("There are no documents that can be read.")
    if options.paths and not options.question and sys.stdin.isatty():
        print("Type a question on each line.", file=sys.stderr)
    questions = options.question or (sys.stdin if options.paths else SAMPLE_QUESTIONS)
    for question in filter(None, map(str.strip, questions)):
        try:
            result = shelf.ask(question, options.model)
        except ValueError as error:  # One bad question does not stop the rest.
            result = {"question": question, "answer": None, "reason": str(error)}
        print(json.dumps(result) if options.json else described(result), flush=True)


if __name__ == "__main__":
    try:
        main()
    except sg.SyntagmaError as error:
        sys.exit(str(error))
