FINDINGS = """async () => {
  const { violations } = await axe.run(document, { resultTypes: ["violations"], runOnly: RULES });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) =>
      `${id} (${nodes.length}): ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
}"""


def assert_accessible(page, axe):
    """axe-core has no serious or critical finding, in the light theme or the dark one."""
    page.evaluate(axe)
    page.add_style_tag(content="* { transition: none !important }")
    found = page.evaluate(FINDINGS.replace("RULES", "undefined"))
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("document.documentElement.dataset.theme === 'dark'")
    # The theme changes only colours, so only the rules about colour can come out differently.
    found += page.evaluate(FINDINGS.replace("RULES", "['color-contrast', 'link-in-text-block']"))
    assert not found, "\n".join(found)
