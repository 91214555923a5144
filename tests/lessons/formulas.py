import re


def numbers_in(latex):
    """The numbers that a reader sees in a formula, leaving out exponents, indices and ½."""
    text = re.sub(r"\\times 10\^\{(-?\d+)\}", r"e\1", latex)
    text = re.sub(r"\\tfrac12|[_^](\{[^{}]*\}|\w)|\\textcolor\{\w+\}", "", text)
    text = re.sub(r"-[\s{]*", "-", text)
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", text)]
