"""The tab's copy of the table last confirmed, so that its columns can be changed after a reload.

The server forgets a table with its session. The copy is in `sessionStorage`, and ends with the tab.
"""

import json

_MOST_BYTES = 2 * 2**20  # as text it takes a third more, and browsers allow about 5 MB

_SCRIPT = """<script>
((wanted, pasted, most) => {
  const KEY = "svmviz-last-table";
  const attempt = (action) => { try { return action(); } catch { /* no storage */ } };
  if (!window.svmvizTable) {
    const latest = (window.svmvizTable = {});
    for (const type of ["change", "drop"]) document.addEventListener(type, (event) => {
      const file = (event.dataTransfer ?? event.target).files?.[0];
      if (file && event.target.closest(".st-key-own_file")) latest.file = file;
    }, true);
    document.addEventListener("input", ({ target }) => {
      if (target.closest(".st-key-own_text")) latest.file = new File([target.value], pasted);
    });
    document.addEventListener("click", ({ target }) => {
      const { file } = latest;
      if (!file || !target.closest(".st-key-own_use button")) return;
      attempt(() => sessionStorage.removeItem(KEY));
      if (file.size > most) return;
      const reader = new FileReader();
      reader.onload = () => attempt(() =>
        sessionStorage.setItem(KEY, JSON.stringify([file.name, reader.result.split(",").pop()])));
      reader.readAsDataURL(file);
    }, true);
  }
  const [name, content] = attempt(() => JSON.parse(sessionStorage.getItem(KEY))) ?? [];
  if (name !== wanted) return;
  const bring = (tries) => {
    const input = document.querySelector(".st-key-own_file input[type=file]");
    if (!input) return tries && setTimeout(bring, 100, tries - 1);
    if (input.dataset.recalled) return;
    input.dataset.recalled = "true";
    const carrier = new DataTransfer();
    carrier.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name));
    input.files = carrier.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  };
  bring(100);
})(...ARGUMENTS);
</script>"""


def recalling(name: str, pasted_name: str) -> str:
    """The script that keeps the copy, and uploads it again if it has this name."""
    arguments = json.dumps([name, pasted_name, _MOST_BYTES]).replace("<", "\\u003c")
    return _SCRIPT.replace("ARGUMENTS", arguments)
