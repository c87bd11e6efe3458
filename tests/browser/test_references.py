import re

import sc_widgets as sc
from sc_widgets.rules import RULE_SETS


def test_each_reference_prints_on_one_page(visit):
    page = visit("about:blank")
    pages = {}
    for kind in RULE_SETS:
        page.set_content(sc.player_reference(kind))
        for paper in ("A4", "Letter"):
            pages[kind, paper] = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
    assert pages == dict.fromkeys(pages, 1)
