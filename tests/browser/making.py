"""Work for the browser to keep."""


def add(tab, count, y=1.5):
    for k in range(count):
        tab.click((-1 + 0.3 * k, y))


def table(rows, columns, gap=1):
    """The two classes are `gap` apart along each column."""
    lines = [",".join([*(f"c{k}" for k in range(columns)), "kind"])]
    lines += [",".join([*[f"{gap * (k % 2) + 0.5}"] * columns, "ab"[k % 2]]) for k in range(rows)]
    return "\n".join(lines).encode()
