"""QTI 1.2 as Canvas reads it. A question takes one answer, so each gap is a group of its own."""

import hashlib
import io
import zipfile
from collections.abc import Iterator, Sequence
from html import escape
from xml.etree.ElementTree import Element

from svmviz.decks.reader.deck import Deck
from svmviz.homework.files import Images, node, xml
from svmviz.homework.problems import Assignment, Gap

_IMS = "http://www.imsglobal.org/xsd/"
_RESPONSE = "response1"


def canvas_zip(deck: Deck, assignments: Sequence[Assignment], secret: str) -> bytes:
    # Canvas replaces what it knows by its identifier, so another run must have others.
    quiz = "svmviz_" + hashlib.sha256(f"{deck.name} {secret}".encode()).hexdigest()[:16]
    images = Images("%24IMS-CC-FILEBASE%24/images/", deck.images, f"{quiz}_")
    groups = [
        group
        for k, assignment in enumerate(assignments)
        for group in _groups(assignment, f"{quiz}_{k}", images)
    ]
    section = node("section", *groups, ident="root_section")
    assessment = node("assessment", section, ident=quiz, title=deck.title)
    about = [node("title", deck.title), node("quiz_type", "assignment")]
    about += [node("points_possible", str(len(groups))), node("shuffle_answers", "false")]
    pictures = {f"images/{name}": content for content, name in images.names.items()}
    files = {
        "imsmanifest.xml": xml(_manifest(quiz, list(pictures))),
        f"{quiz}/{quiz}.xml": xml(
            node("questestinterop", assessment, xmlns=f"{_IMS}ims_qtiasiv1p2")
        ),
        f"{quiz}/assessment_meta.xml": xml(
            node("quiz", *about, identifier=quiz, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
        ),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in (files | pictures).items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _manifest(quiz: str, pictures: list[str]) -> Element:
    def resource(identifier: str, kind: str, path: str, *more: Element) -> Element:
        file = node("file", href=path)
        return node("resource", file, *more, identifier=identifier, type=kind, href=path)

    meta = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    needs = node("dependency", identifierref=f"{quiz}_meta")
    resources = (
        resource(quiz, "imsqti_xmlv1p2", f"{quiz}/{quiz}.xml", needs),
        resource(f"{quiz}_meta", meta, f"{quiz}/assessment_meta.xml"),
        *(resource(f"{quiz}_image_{k}", "webcontent", path) for k, path in enumerate(pictures)),
    )
    schema = node("metadata", node("schema", "IMS Content"), node("schemaversion", "1.1.3"))
    parts = (schema, node("organizations"), node("resources", *resources))
    space = f"{_IMS}imsccv1p1/imscp_v1p1"
    return node("manifest", *parts, identifier=f"{quiz}_manifest", xmlns=space)


def _groups(assignment: Assignment, ident: str, images: Images) -> Iterator[Element]:
    """Groups draw apart from each other, so each question restates its points."""
    problems, medium = assignment.problems, images.medium
    statements = [p.statement(medium, images.add(p.picture.encode())) for p in problems]
    solutions = [problem.solution(medium) for problem in problems]
    for g, gaps in enumerate(zip(*(problem.gaps for problem in problems), strict=True)):
        points = node("selection_extension", node("points_per_item", "1"))
        one = node("selection_ordering", node("selection", node("selection_number", "1"), points))
        items = (
            _item(assignment, f"{ident}_{g}_{k}", *parts)
            for k, parts in enumerate(zip(gaps, statements, solutions, strict=True))
        )
        title = f"{assignment.title}: {gaps[0].label}"
        yield node("section", one, *items, ident=f"{ident}_{g}", title=title)


def _item(assignment: Assignment, ident: str, gap: Gap, statement: str, solution: str) -> Element:
    kind, response, conditions = _choice(gap, ident) if gap.options else _number(assignment, gap)
    fields = (
        node("qtimetadatafield", node("fieldlabel", label), node("fieldentry", entry))
        for label, entry in (("question_type", kind), ("points_possible", "1"))
    )
    asked = f"<p>Here, give only this. <strong>{escape(gap.label)}:</strong></p>"
    score = node("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    feedback = node("displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    full = node("setvar", "100", action="Set", varname="SCORE")
    grading = (
        node("outcomes", score),
        node("respcondition", node("conditionvar", node("other")), feedback, **{"continue": "Yes"}),
        node("respcondition", node("conditionvar", *conditions), full, **{"continue": "No"}),
    )
    return node(
        "item",
        node("itemmetadata", node("qtimetadata", *fields)),
        node("presentation", _material(statement + assignment.instructions + asked), response),
        node("resprocessing", *grading),
        node("itemfeedback", node("flow_mat", _material(solution)), ident="general_fb"),
        ident=ident,
        title=assignment.title,
    )


def _number(assignment: Assignment, gap: Gap) -> tuple[str, Element, list[Element]]:
    box = node("render_fib", node("response_label", ident="answer1"), fibtype="Decimal")
    ends = (
        node(test, assignment.decimal(gap.value + way * assignment.tolerance), respident=_RESPONSE)
        for test, way in (("vargte", -1), ("varlte", 1))
    )
    response = node("response_str", box, ident=_RESPONSE, rcardinality="Single")
    return "numerical_question", response, list(ends)


def _choice(gap: Gap, ident: str) -> tuple[str, Element, list[Element]]:
    labels = (
        node("response_label", _material(escape(text)), ident=f"{ident}_{k}")
        for k, text in enumerate(gap.options)
    )
    count = "Multiple" if gap.several else "Single"
    options = node("render_choice", *labels)
    response = node("response_lid", options, ident=_RESPONSE, rcardinality=count)
    chosen = [
        node("varequal", f"{ident}_{k}", respident=_RESPONSE) for k in range(len(gap.options))
    ]
    if not gap.several:
        return "multiple_choice_question", response, [chosen[gap.right[0]]]
    each = (test if k in gap.right else node("not", test) for k, test in enumerate(chosen))
    return "multiple_answers_question", response, [node("and", *each)]


def _material(markup: str) -> Element:
    return node("material", node("mattext", markup, texttype="text/html"))
