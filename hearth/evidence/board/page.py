"""The board as one page that needs no script and no other file. It is built as a tree, so text cannot become markup."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from hearth.evidence.board.standings import Standing, by_taskset
from hearth.evidence.board.style import STYLE
from hearth.evidence.board.thumbnails import SIZE, Thumbnail, thumbnails
from hearth.evidence.board.verification import CheckedRun
from hearth.evidence.board.wording import (
    FRACTIONS,
    KINDS,
    MAX_NAME_LENGTH,
    NONE_COMPLETE,
    PARTIAL,
    PARTIAL_SCORES,
    interval_text,
    remarks,
    scope_text,
)
from hearth.evidence.text import printable
from hearth.phrases import counted

_CONTENT_SECURITY_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_Pictures = Mapping[Path, Thumbnail]


def page(rows: Sequence[Standing], keys: Sequence[str], max_builds: int) -> bytes:
    pictures = thumbnails((each.run.build for row in rows for each in row.runs if each.run.build), max_builds)
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        Element("meta", {"http-equiv": "Content-Security-Policy", "content": _CONTENT_SECURITY_POLICY}),
        _tag("title", text="Hearth board"),
        _tag("style", text=STYLE),
    )
    sections = [_section(taskset, group, pictures) for taskset, group in by_taskset(rows).items()]
    main = _tag("main", *sections or [_tag("p", text="There are no runs.")])
    document = _tag("html", head, _tag("body", _header(rows), main, _footer(rows, keys)), lang="en")
    return f"<!doctype html>\n{tostring(document, 'unicode', method='html')}\n".encode()


def _tag(selector: str, /, *children: Element, text: str = "", **attributes: str) -> Element:
    """Make an element from a selector such as "span.chip.arm": a tag name and its classes."""
    name, *classes = selector.split(".")
    element = Element(name, attributes | ({"class": " ".join(classes)} if classes else {}))
    element.text = text
    element.extend(children)
    return element


def _header(rows: Sequence[Standing]) -> Element:
    totals = {
        "Builders": len({row.label.folded() for row in rows if row.kind != "unattributed"}),
        "Runs": sum(len(row.runs) for row in rows),
        "Verified": sum(row.verified for row in rows),
    }
    figures = (_tag("div", _tag("dt", text=name), _tag("dd", text=f"{count:,}")) for name, count in totals.items())
    title = _tag("div", _tag("h1", text="Hearth board"), _tag("p", text="Who really built it, and how well."))
    return _tag("header", title, _tag("dl", *figures))


def _section(taskset: str | None, rows: Sequence[Standing], pictures: _Pictures) -> Element:
    title = printable(taskset) if taskset else "Runs without a taskset"
    section = _tag("section", _tag("h2", _tag("bdi", text=title), _tag("small", text=scope_text(rows[0].scope))))
    complete = [row for row in rows if not row.partial]
    section.append(_ranking(complete) if complete else _tag("p.note", text=NONE_COMPLETE))
    if partial := [row for row in rows if row.partial]:
        listed = _tag("div.unranked", _tag("ul", *map(_partial_row, partial)))
        section.extend([_tag("h3", text=PARTIAL), _tag("p.note", text=PARTIAL_SCORES), listed])
    section.extend([_gallery(row, pictures) for row in rows if any(each.run.build for each in row.runs)])
    return section


def _ranking(rows: Sequence[Standing]) -> Element:
    scale = _tag("span.scale", *(_tag("span", text=mark) for mark in ("0", "50", "100%")))
    titles = _tag("span", text="Builder"), _tag("span.score", text="Score"), scale, _tag("span.proof", text="Receipts")
    return _tag("div.ranking", _tag("div.titles", *titles), _tag("ol", *map(_row, rows)))


def _row(row: Standing) -> Element:
    low, high = row.interval
    bar = _tag(
        "div.track",
        _tag("span.range", style=f"left:{low:.1%};width:{high - low:.1%}"),
        _tag("span.point", style=f"left:{row.score:.1%}"),
    )
    counts = _tag("small", text=f"{counted(len(row.runs), 'run')} of {counted(row.tasks, 'task')}")
    return _tag(
        f"li.{row.kind}",
        _tag("div.builder", *_name(row)),
        _tag("b.score", text=f"{row.score:.1%}"),
        _tag("div.interval", bar, _tag("small", text=f"95% interval {interval_text(row)}")),
        _tag("div.proof", _verified_badge(row), counts),
        *(_tag("small.remark", text=remark) for remark in remarks(row)),
    )


def _partial_row(row: Standing) -> Element:
    """Show a partial run without the bar and badge, which would invite comparison with the ranking."""
    receipts = f"{row.verified:,} of {counted(len(row.runs), 'result')} verified"
    return _tag(
        "li",
        _tag("div.builder", *_name(row)),
        _tag("span.score", text=f"{row.score:.1%}"),
        _tag("small.interval", text=f"95% interval {interval_text(row)}"),
        _tag(
            "div.proof",
            _tag("span.seal.some", text=f"{row.covered:,} of {counted(row.scope.size, 'task')}"),
            _tag("small", text=receipts),
        ),
        *(_tag("small.remark", text=remark) for remark in remarks(row)),
    )


def _name(row: Standing) -> Iterator[Element]:
    if row.kind != "unattributed":
        yield _tag("bdi.provider", text=printable(row.label.provider, MAX_NAME_LENGTH))
    yield _tag("bdi.name", text=printable(row.label.model, MAX_NAME_LENGTH))
    if row.arm:
        yield _tag("bdi.chip.arm", text=printable(row.arm, MAX_NAME_LENGTH))
    if KINDS[row.kind]:
        yield _tag("span.chip", text=KINDS[row.kind])
    if row.partial:
        yield _tag("span.chip.partial", text="partial")


def _verified_badge(row: Standing) -> Element:
    if row.verified == len(row.runs):
        return _tag("span.seal.all", text="✓ Verified")
    if row.verified:
        return _tag("span.seal.some", text=f"{row.verified:,} of {len(row.runs):,} verified")
    return _tag("span.seal", text="Not verified")


def _gallery(row: Standing, pictures: _Pictures) -> Element:
    built = [(each, each.run.build) for each in row.runs if each.run.build]
    figures = [_figure(each, pictures[build]) for each, build in built if build in pictures]
    count = counted(len(built), "build")
    if len(figures) < len(built):
        count += f", {len(built) - len(figures):,} not drawn"
    summary = _tag("summary", *_name(row), _tag("small", text=count))
    return _tag("details", summary, _tag("div.builds", *figures), open="")


def _figure(checked: CheckedRun, thumbnail: Thumbnail) -> Element:
    task = printable(checked.run.claim.task, MAX_NAME_LENGTH)
    reward = checked.run.claim.reward
    if thumbnail.data_url:
        view = _tag("img", src=thumbnail.data_url, alt=f"The build for {task}", width=str(SIZE[0]), height=str(SIZE[1]))
    else:
        view = _tag("div.absent", text=thumbnail.why_missing)
    outcome = {1.0: "passed", 0.0: "failed"}.get(reward)
    if checked.verified:
        verification = _tag("span", text="✓ verified")
    else:
        verification = _tag("span", text="unverified", title=checked.doubt or "")
    marks = _tag("small", _tag(f"span.{outcome or 'partial'}", text=outcome or f"reward {reward:.3g}"), verification)
    return _tag("figure", view, _tag("figcaption", _tag("bdi", text=task), marks))


def _footer(rows: Sequence[Standing], keys: Sequence[str]) -> Element:
    scores = "A score is the mean over tasks, and its bar the 95% Wilson interval, which takes runs to be independent."
    receipts = (
        "A verified run matched a result signed under one of these keys when the page was made:"
        if keys
        else "No key was pinned when this page was made, so no run is verified."
    )
    return _tag(
        "footer",
        _tag("p", text=scores),
        *([_tag("p", text=f"* {FRACTIONS}")] if any(row.fractional for row in rows) else []),
        _tag("p", *(_tag("code", text=key) for key in keys), text=receipts),
    )
