"""SRT and WebVTT. Cues are joined, so that a sentence can span them."""

import re

from factsum.documents.blocks import Block
from factsum.documents.builder import Builder
from factsum.documents.formats import html
from factsum.errors import InputError
from factsum.text.layout import is_finished

_TIME = r"(?:(\d+):)?(\d+):(\d+)(?:[.,](\d+))?"
_TIMING = re.compile(rf"[ \t]*{_TIME}[ \t]*-->[ \t]*{_TIME}")
_TAG = re.compile(r"</?(?:[biucv]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_TURN = re.compile(r"\s*(?:-\s*|>>\s*|&gt;&gt;\s*)")
_VOICE = re.compile(r"<v\b[^<>]*>")
_PAUSE = 2  # seconds, after which a new paragraph begins


def read(source: str, vtt: bool = False) -> list[Block]:
    escape = html.escape if vtt else str
    out, lines = Builder(escape), list(re.finditer(r"([^\r\n]*)(?:\r\n?|\n|\Z)", source))
    in_cue, ended, previous, voice, at = False, None, "", None, 0
    for line, following in zip(lines, [*lines[1:], lines[-1]], strict=True):
        text, start = line[1], line.start()
        if timing := _TIMING.match(text):
            began, ends = _seconds(timing.groups()[:4]), _seconds(timing.groups()[4:])
            if ended is not None and began - ended >= _PAUSE * (1 if is_finished(previous) else 5):
                out.divide()
            in_cue, rolling, ended = True, ended is not None and began - ended < 0.1, ends
        elif not text or (text.strip().isdecimal() and _TIMING.match(following[1])):
            in_cue = False
        elif in_cue and (words := _TAG.sub("", text).strip()):
            if vtt and rolling and words == previous:  # live captions show each line twice
                continue
            turn, speaker = _TURN.match(text), _VOICE.search(text)
            if (turn and not text[turn.end() :][:1].isdigit()) or (speaker and speaker[0] != voice):
                out.divide()
            else:
                turn = None
            out.atom(" ", at, start, None)
            previous, voice, at = words, speaker[0] if speaker else voice, turn.end() if turn else 0
            for tag in [*_TAG.finditer(text, at), None]:
                piece = text[at : tag.start() if tag else None]
                if vtt:
                    html.write_text(out, piece, start + at, escape)
                else:
                    out.text(piece, start + at, escape)
                if tag:
                    out.markup(start + tag.start(), start + (at := tag.end()))
            at = line.end(1)
    if ended is None and source.strip() and not source.lstrip().startswith("WEBVTT"):
        raise InputError("has no cue, such as 00:00:01,000 --> 00:00:04,000")
    return out.finish()


def _seconds(parts: tuple[str | None, ...]) -> float:
    hours, minutes, seconds, fraction = (part or "0" for part in parts)
    return float(hours) * 3600 + float(minutes) * 60 + float(f"{seconds}.{fraction}")
