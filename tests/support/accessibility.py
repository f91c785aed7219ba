"""Runs axe-core on a page."""

from sitegen.toolchain import NODE_MODULES

# Without `resultTypes`, axe also computes a selector for each element that passes.
AXE_OPTIONS = {"iframes": False, "resultTypes": ["violations"]}
RUN_AXE_SCRIPT = """async (options) => (await axe.run(options)).violations.flatMap(
    (rule) => rule.nodes.map((node) => `${rule.id} at ${node.target}: ${node.failureSummary}`))"""


def find_axe_violations(page):
    """Return a description of each axe rule violation in `page`."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8") + ";0")
    return page.evaluate(RUN_AXE_SCRIPT, AXE_OPTIONS)
