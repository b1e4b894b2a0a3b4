import re
from html.parser import HTMLParser
from pathlib import Path

from tests.input.samples import softmax_claim, write_claims
from verispmd.core.result import Result
from verispmd.report.markdown import markdown_summary
from verispmd.report.summary import Summary

HOSTILE = "<script>alert(1)</script>``` %,: \n::error::x"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(Path(path).read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_html_draws_each_device_in_its_colour_and_marks_the_wrong_entries(verispmd_cli):
    verispmd_cli("check", "softmax([2,2] (S(0),S(1))) -> (S(0),S(1)) on 2x2", "--html", "r.html")
    tags = Page("r.html").tags
    colours = [re.search(r"hsl\(.*?\)", attrs["style"])[0] for tag, attrs in tags if tag == "h4"]
    wrong = [attrs["style"] for _, attrs in tags if attrs.get("class") == "wrong"]
    assert len(set(colours)) == 4
    assert [re.findall(r"hsl\(.*?\)", style) for style in wrong] == [[colour] for colour in colours]


def test_html_fetches_nothing_and_keeps_a_users_text_as_text(verispmd_cli):
    verispmd_cli(
        "check", write_claims("c.jsonl", softmax_claim("S(1)", id=HOSTILE), HOSTILE), "--html", "r.html"
    )
    page = Page("r.html")
    assert "<script>alert(1)</script>" in page.text
    assert not [tag for tag, attrs in page.tags if tag == "script" or {"src", "href"} & attrs.keys()]


def test_markdown_keeps_a_users_text_inside_code(verispmd_cli):
    verispmd_cli("check", write_claims("c.jsonl", softmax_claim("S(1)", id=HOSTILE)), "--markdown", "r.md")
    text = Path("r.md").read_text()
    assert text.startswith("## verispmd: failed\n\n0 proved, 1 refuted, 0 unknown\n")
    assert "combined (* wrong)" in text
    assert "script" not in re.sub(r"(?s)````.*?````", "", text)


def test_markdown_fits_in_a_comment():
    summary = Summary()
    for number in range(2000):
        summary.add(Result(str(number), "op", "unknown", "x" * 300), 3)
    text = markdown_summary(summary)
    assert len(text) < 65_536
    assert "2000 unknown" in text
    assert "more than fits here" in text


def test_advice_stands_apart_and_fails_nothing():
    summary = Summary()
    summary.add(Result("rule", "op", "proved", "", advice=("keep S(0)",)), 0)
    assert summary.status == 0
    assert "### Advice\n\n```text\nrule: keep S(0)\n```" in markdown_summary(summary)


def test_github_gets_one_annotation_per_fault_and_a_summary(verispmd_cli, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "step.md")
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    Path("step.md").write_text("earlier\n")
    claims = write_claims("a,b.jsonl", softmax_claim(), softmax_claim("S(1)", id=HOSTILE))
    (line,) = (
        line for line in verispmd_cli("check", claims, "--github").out.splitlines() if line[:2] == "::"
    )
    assert line.startswith("::error file=a%2Cb.jsonl,line=2,title=verispmd refuted%3A <script>")
    assert "%25%2C%3A %0A%3A%3Aerror" in line
    assert Path("step.md").read_text().startswith("earlier\n## verispmd: failed")
    assert verispmd_cli("check", claims, "--github", "--json").verdicts == ["proved", "refuted"]
