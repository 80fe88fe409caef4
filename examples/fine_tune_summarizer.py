"""Teach a pretrained model to summarise as your own pairs do, in any language that it can spell.

    python examples/fine_tune_summarizer.py pairs.csv my-summarizer
    syntagma summarize article.txt --model my-summarizer

The pairs are a table or JSON Lines, with the columns `text` and `summary`. T5 spells English,
French, German, Romanian and whatever else needs no other letters, such as Indonesian. BART reads
bytes, so `--model facebook/bart-base` spells every language. A run that was stopped goes on when it
is started again. This needs the `pretrained` extra.
"""

import argparse
import random
import sys
import time
from pathlib import Path

import numpy as np
import torch

from syntagma import pretrained
from syntagma.core.checkpoints import Checkpoint
from syntagma.core.documents import read_documents
from syntagma.core.errors import ArgumentError, FormatError, SyntagmaError
from syntagma.summarize import corpus_rouge, summarize
from syntagma.summarize.reading import count_words
from syntagma.summarize.writing import check_spelling, own_settings

CHECKPOINT = "training.checkpoint"
MOST_HELD_OUT = 50


def read_pairs(path, text_column="text", summary_column="summary"):
    pairs = []
    for row in read_documents(path, column=text_column):
        cells = {name.strip().casefold(): cell for name, cell in row.metadata.items()}
        if not (summary := cells.get(summary_column.casefold(), "").strip()):
            fix = "Add one, or name the column with --summary"
            raise FormatError(f"this row has no {summary_column}", at=row.source, fix=fix)
        pairs.append((row.read(), summary))
    if not pairs:
        raise FormatError("there are no pairs in it", at=path)
    return pairs


def fitted(generator, prefix, text):
    """Return a text that fits the window: if need be, its most central sentences."""
    shorter, words = text, count_words(text)
    while len(generator.chunks(shorter, prefix=prefix)) > 1:
        words = int(0.9 * words * min(1, generator.window / generator.count(shorter)))
        try:
            shorter = summarize(text, words=words).text
        except ArgumentError:  # No sentence is short enough.
            return generator.chunks(text, prefix=prefix)[0]
    return shorter


def state_of(model, optimizer):
    """Return the weights and the optimiser's moments as arrays."""
    arrays = {}
    for name, weights in model.named_parameters():
        for kind, tensor in {"weights": weights, **optimizer.state[weights]}.items():
            arrays[f"{name}:{kind}"] = np.atleast_1d(tensor.detach().cpu().numpy())
    return arrays


def restore(model, optimizer, arrays):
    parameters = dict(model.named_parameters())
    for key, array in arrays.items():
        name, kind = key.split(":")
        weights, tensor = parameters[name], torch.tensor(array)
        if kind == "weights":
            weights.data.copy_(tensor)
        else:
            optimizer.state[weights][kind] = tensor[0] if kind == "step" else tensor.to(weights)


def loss_of(generator, texts, summaries):
    settings = {"padding": True, "return_tensors": "pt"}
    inputs = generator.tokenizer(list(texts), **settings)
    targets = generator.tokenizer(text_target=list(summaries), **settings)
    labels = targets["input_ids"].masked_fill(targets["attention_mask"] == 0, -100)
    batch = {name: inputs[name] for name in ("input_ids", "attention_mask")} | {"labels": labels}
    return generator.model(**{k: v.to(generator.model.device) for k, v in batch.items()}).loss


def fine_tune(
    pairs, folder, model="google-t5/t5-small", *, epochs=3, batch=4, rate=2e-4, seed=0, every=120
):
    """Train on (text, summary) pairs. Progress is kept in `folder` `every` so many seconds."""
    folder = Path(folder)
    if Path(model).resolve() == folder.resolve():
        raise ArgumentError("the new model would overwrite the old", fix="Name another folder")
    generator = pretrained.Generator.load(model, exact=True)
    for side in zip(*pairs, strict=True):
        check_spelling(generator, " ".join(side))
    prefix = own_settings(generator)["prefix"]
    for number, (_, summary) in enumerate(pairs, 1):
        if len(generator.chunks(summary)) > 1:
            raise ArgumentError(f"summary {number} is longer than the model can write")
    examples = [(prefix + fitted(generator, prefix, text), summary) for text, summary in pairs]
    if long := sum(new[0] != prefix + old[0] for new, old in zip(examples, pairs, strict=True)):
        print(f"{long} texts were shortened to fit the model's window.", file=sys.stderr)
    shuffler, batches = random.Random(seed), []
    for _ in range(epochs):
        order = shuffler.sample(examples, len(examples))
        batches += [order[first : first + batch] for first in range(0, len(order), batch)]

    network = generator.model.to("cuda" if torch.cuda.is_available() else "cpu").train()
    optimizer = torch.optim.AdamW(network.parameters(), rate)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = Checkpoint(folder / CHECKPOINT, [str(model), epochs, batch, rate, seed, pairs])
    with checkpoint.restoring() as (done, arrays):
        restore(network, optimizer, arrays)
    if done:
        print(f"Going on after step {done}.", file=sys.stderr)
    kept = time.monotonic()
    for step in range(done, len(batches)):
        torch.manual_seed(seed + step)  # Dropout is then the same whether the run stopped or not.
        optimizer.param_groups[0]["lr"] = rate * (1 - step / len(batches))
        loss = loss_of(generator, *zip(*batches[step], strict=True))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % 10 == 0:
            print(f"Step {step + 1} of {len(batches)}: loss {loss.item():.3f}", file=sys.stderr)
        if time.monotonic() - kept >= every:
            checkpoint.save(step + 1, state_of(network, optimizer))
            kept = time.monotonic()

    longest = max(generator.count(summary) for _, summary in pairs)
    lengths = {"min_length": 0, "max_length": 2 * longest, "length_penalty": 1.0}
    network.config.task_specific_params = {"summarization": {"prefix": prefix, **lengths}}
    network.save_pretrained(folder)
    generator.tokenizer.save_pretrained(folder)
    (folder / CHECKPOINT).unlink(missing_ok=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pairs", help="a table or JSON Lines")
    parser.add_argument("folder", help="where the new model goes")
    parser.add_argument("--model", default="google-t5/t5-small", help="the model to start from")
    parser.add_argument("--text", default="text", help="the column of texts")
    parser.add_argument("--summary", default="summary", help="the column of summaries")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--batch", type=int, default=4)
    parser.add_argument("--rate", type=float, default=2e-4)
    given = parser.parse_args()
    if min(given.epochs, given.batch, given.rate) <= 0:
        parser.error("--epochs, --batch and --rate must be above 0")
    pairs = read_pairs(given.pairs, given.text, given.summary)
    random.Random(0).shuffle(pairs)
    held = min(MOST_HELD_OUT, len(pairs) // 10)
    settings = {"epochs": given.epochs, "batch": given.batch, "rate": given.rate}
    fine_tune(pairs[held:], given.folder, given.model, **settings)
    print(f"Saved to {given.folder}.")
    for model in (given.model, given.folder) if held else ():
        written = [summarize(text, model=model).text for text, _ in pairs[:held]]
        scores = corpus_rouge([summary for _, summary in pairs[:held]], written)
        shown = ", ".join(f"{name} {100 * score.f1:.1f}" for name, score in scores.items())
        print(f"{model}, on {held} pairs that were held out: {shown}")


if __name__ == "__main__":
    try:
        main()
    except (SyntagmaError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to go on from the last checkpoint.")
