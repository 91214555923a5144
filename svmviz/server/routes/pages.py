"""The light page: the stage with no Streamlit session, for a phone in a room or an iframe."""

from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from svmviz.server.routes.files import stage_address
from svmviz.web.files import modules

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>svmviz</title>
<script>
// A phone that changes its network drops the files on their way. Those that have come are cached.
const again = () => setTimeout(() => location.reload(), 2000);
</script>
<link rel="stylesheet" href="{files}styles/stage.css" onerror="again()">
<link rel="stylesheet" href="{files}styles/light.css" onerror="again()">
{preloads}
<noscript>This page needs JavaScript.</noscript>
<header hidden></header>
<main></main>
<script type="module" src="{files}support.js"></script>
<script type="module" src="{files}{host}" onerror="again()"></script>
</html>
"""


def _page(host: str, root: str) -> HTMLResponse:
    """`root` leads from the page's address to the app's. The modules are named all at once, or a
    phone would find them one import after another."""
    files = root + stage_address()
    preloads = "".join(f'<link rel="modulepreload" href="{files}{name}">' for name in modules(host))
    text = PAGE.format(files=files, preloads=preloads, host=host)
    return HTMLResponse(text, headers={"Cache-Control": "no-cache"})


async def _room(request: Request) -> HTMLResponse:
    """It is the same for any code, so that it tells nothing of which are in use."""
    return _page("hosts/student.js", "../")


async def _embed(request: Request) -> HTMLResponse:
    return _page("hosts/embed.js", "./")


def page_routes() -> list[Route]:
    pages = (("/r/{code}", _room), ("/embed", _embed))
    return [Route(base + path, serve) for path, serve in pages for base in ("", "/{base:path}")]
