import pytest

from tests.studio.asking import running
from tests.studio.browsing import rest


@pytest.fixture(scope="package")
def url():
    with running() as (_, url):
        yield url


@pytest.fixture
def page(browser, url):
    """No test may raise an error in the page, or make it ask anything of another host."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 760}) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", faults.append)
        page.on("request", lambda request: url[:-1] in request.url or faults.append(request))
        page.goto(url)
        rest(page)
        yield page
    assert faults == []
