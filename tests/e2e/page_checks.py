"""What every page of the site must pass."""

import pytest

from programs import ROOT

AXE = ROOT / "tests/e2e/node_modules/axe-core/axe.min.js"
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="needs: npm ci --prefix tests/e2e")

FAULTS_ON_A_PHONE = r"""
    const faults = [];
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
    const note = (what, element) => faults.push(`${what}: ${element.outerHTML.slice(0, 120)}`);
    for (const target of shown("a[href]:not(.skip), button, select, input")) {
        if (target.getBoundingClientRect().height < 43.5) note("low", target);
    }
    for (const element of shown("body *:not(option)")) {
        const size = parseFloat(getComputedStyle(element).fontSize);
        const hasText = [...element.childNodes].some((node) => node.nodeValue?.trim());
        if (hasText && size > 0 && size < 12) note("small", element);
    }
    for (const row of shown("tbody tr")) {
        if (row.offsetHeight > 50) note("tall", row);
    }
    for (const {firstChild: text} of shown("td bdi")) {
        for (const {index, 0: word} of text.data.matchAll(/[A-Za-zÉ]+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (new Set([...range.getClientRects()].map(({top}) => top)).size > 1) {
                note("broken", text.parentNode);
            }
        }
    }
    for (const title of shown("td a[href*='boards/'] bdi")) {
        if (title.scrollWidth > title.clientWidth || title.scrollHeight > title.clientHeight + 8) {
            note("cut", title);
        }
    }
    const {scrollWidth, clientWidth} = document.documentElement;
    return scrollWidth > clientWidth ? [...faults, `${scrollWidth} px wide`] : faults;"""


def serious_faults(page):
    """As axe-core finds them in the page that is open."""
    page.script(AXE.read_text())
    return page.script("""return axe.run({resultTypes: ["violations"]}).then(
        ({violations}) => violations.filter(({impact}) => /serious|critical/.test(impact))
            .map(({id, nodes}) => `${id}: ${nodes[0].html}`))""")
