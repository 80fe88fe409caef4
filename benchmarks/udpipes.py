"""UDPipe 1's models, trained once and then kept in Syntagma's cache folder."""

from ufal import udpipe

from syntagma.core import cache


def sentences(conllu: str) -> udpipe.Sentences:
    reader, data = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(conllu)
    while reader.nextSentence(sentence := udpipe.Sentence()):
        data.append(sentence)
    return data


def trained(name: str, conllu: str, *options: str) -> udpipe.Model:
    """`options` are those of the tokenizer, the tagger and the parser."""
    path = cache.folder() / f"udpipe-{name}"
    if not path.exists():
        data, options = sentences(conllu), options or (udpipe.Trainer.DEFAULT,) * 3
        model = udpipe.Trainer.train("morphodita_parsito", data, udpipe.Sentences(), *options)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(model)
    return udpipe.Model.load(str(path))
