"""The site on hosts as they are: beside another site, and with wrong types for its files."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from svmviz.core.errors import UserError
from svmviz.site import runtime
from tests.site.test_visits import HARD, live, place_two_points

TABLE = b"a,b,class\n0,0,x\n1,0,x\n3,1,y\n4,2,y\n"
FILES = """() => new Promise((done) => {
  indexedDB.open("svmviz-tables").onsuccess = ({target: {result}}) => {
    result.transaction("files").objectStore("files").count().onsuccess = (event) => {
      done(event.target.result);
      result.close();
    };
  };
})"""


@pytest.mark.slow
def test_two_sites_keep_apart_and_each_has_what_they_once_shared(profile, folder, host, home):
    shutil.copytree(folder, folder.with_name("other"), dirs_exist_ok=True)
    other, context = f"{host.address}course/other/", profile.context
    context.add_init_script("navigator.serviceWorker.register = async () => {}")
    # Without a scope, the site stores as the releases before it did.
    plain = "export const setScope = () => {}, scoped = (name) => name;"
    context.route("**/scope.js", lambda to: to.fulfill(body=plain, content_type="text/javascript"))
    tab = live(profile.tab.go(f"{home}?{HARD}&symbols=theta"))
    margin = place_two_points(tab)
    tab.bring("four.csv", TABLE)
    tab.expect_points(4)
    tab.page.wait_for_function(f"async () => await ({FILES})() === 1")
    context.unroute("**/scope.js")

    live(tab.go(f"{home}?{HARD}"))
    assert "symbols=theta" in tab.page.url
    assert tab.margin == pytest.approx(margin)
    tab.click((0, 1))
    tab.expect_points(3)
    tab.settle().my_work().filter(has_text="4 points").get_by_role("button", name="Delete").click()
    expect(tab.page.get_by_role("button", name="Put it back")).to_be_visible()
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_role("dialog", include_hidden=True, name="My work")).to_have_count(0)
    tab.settle()  # closing the list deletes the table's file

    live(tab.go(f"{other}?{HARD}")).expect_points(2)
    expect(tab.my_work()).to_have_count(1)
    assert tab.page.evaluate(FILES) == 0  # what was deleted has left no copy
    live(tab.go(f"{home}?{HARD}")).expect_points(3)


@pytest.mark.slow
def test_a_host_that_sends_scripts_as_text_is_named(profile, home):
    profile.context.route(
        "**/*.js", lambda route: route.fulfill(response=route.fetch(), content_type="text/plain")
    )
    profile.tab.page.goto(home)
    expect(profile.tab.page.get_by_role("alert")).to_contain_text("sends .js files as “text/plain”")


def test_a_commands_output_may_be_in_a_windows_code_page():
    code = r"import sys; sys.stderr.buffer.write(b'C:\\Users\\Jos\xe9 is full'); sys.exit(1)"
    with pytest.raises(UserError, match="is full"):
        runtime.run([sys.executable, "-c", code], "download it")
