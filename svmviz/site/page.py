"""The site's HTML, with the first picture in it."""

import base64
import json
from typing import Any
from urllib.parse import urlencode

from svmviz.document.points import data_to_json
from svmviz.document.settings import Settings
from svmviz.document.source import dataset_for
from svmviz.protocol.answer import answer
from svmviz.protocol.messages.requests import OpenRequest
from svmviz.protocol.opening import opening
from svmviz.protocol.session import Session
from svmviz.web.files import modules, style_sheets

SIZES = {"wide": (900, 500), "tall": (450, 650)}  # a frame fills any plot of a shape between them
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="An exact, live support vector machine visualizer.">
<link rel="icon" href="data:,">
<title>Support vector machines · svmviz</title>
{links}
<noscript>This page needs JavaScript.</noscript>
<main></main>
<script>
// A browser gives a page without an origin neither modules nor workers.
if (origin === "null") {{
  document.body.textContent = location.protocol === "file:"
    ? "This page needs a web host. To try it, run python -m http.server in its folder."
    : "This page needs an iframe whose sandbox has allow-same-origin.";
  stop();
}}
// It also refuses a module that is sent as anything but JavaScript, and does not say why.
async function refused(address) {{
  const response = await fetch(address, {{ cache: "no-cache" }}).catch(() => null);
  const type = response?.headers.get("Content-Type") ?? "no type";
  const notice = document.createElement("p");
  notice.setAttribute("role", "alert");
  notice.textContent = response?.ok && !/(java|ecma)script/i.test(type)
    ? `This page's web host sends .js files as “${{type}}”. It must send them as text/javascript.`
    : "Some of this page's files could not be loaded. Go online and reload, or publish it again.";
  document.querySelector("main").replaceChildren(notice);
}}
</script>
<script type="application/json" id="site">{content}</script>
<script type="module" src="{stage}support.js"></script>
<script type="module" src="{stage}{host}" onerror="refused(this.src)"></script>
</html>
"""


def page(host: str, stage: str, content: dict[str, Any]) -> bytes:
    """`stage` is the folder of the stage's files. Their names are all given at once, or a phone
    would find them one import after another."""
    sheets = (*style_sheets(), "styles/light.css", "styles/site.css")
    links = [f'<link rel="stylesheet" href="{stage}{name}">' for name in sheets]
    links += [f'<link rel="modulepreload" href="{stage}{name}">' for name in modules(host)]
    text = json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
    return PAGE.format(links="\n".join(links), content=text, stage=stage, host=host).encode()


def figure_script(stage: str, content: dict[str, Any]) -> bytes:
    """The one script that another page needs. It names all modules at once, as a page does."""
    *others, entry = (f"./{stage}{name}" for name in modules("site/figure.js"))
    return "".join(
        [
            *(f'import "{path}";\n' for path in others),
            f'import {{ define }} from "{entry}";\n',
            f'define(new URL(".", import.meta.url).href, {json.dumps(content)});\n',
        ]
    ).encode()


def first_replies() -> dict[str, str]:
    """The replies to a visitor of the bare address, which are shown until Python is ready."""
    document = {"settings": Settings().to_json(), "data": data_to_json(dataset_for(Settings()))}
    requests: dict[str, dict[str, Any]] = {"opening": {"ask": "open", "address": ""}}
    for shape, size in SIZES.items():
        requests[shape] = {"ask": "frame", **document, "viewpoint": {"size": size}}
    for name, every in (("someData", False), ("allData", True)):
        requests[name] = {"ask": "dataControls", **document, "all": every}
    return stored_replies(requests)


def page_replies(**page: Any) -> dict[str, str]:
    """Those to a visitor of a lesson's first step, or of a slide."""
    request = OpenRequest(**page) if "slide" in page else OpenRequest(address=urlencode(page))
    doc = opening(request, Session())["doc"]
    requests = {
        "opening": {"ask": "open", "address": request.address or "", "slide": request.slide}
    }
    for shape, size in SIZES.items():
        viewpoint = {**doc["viewpoint"], "size": size}
        requests[shape] = {"ask": "frame", **doc, "viewpoint": viewpoint}
    return stored_replies(requests)


def stored_replies(requests: dict[str, dict[str, Any]]) -> dict[str, str]:
    found = {}
    for name, request in requests.items():
        reply = answer(json.dumps({"id": 0, **request}), Session())
        assert isinstance(reply, bytes), reply
        found[name] = base64.b64encode(reply).decode()
    return found
