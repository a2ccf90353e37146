"""Fill one of the `templates`. Every value is escaped, unless the template says that it is safe."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(
    loader=PackageLoader("prcli"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)
