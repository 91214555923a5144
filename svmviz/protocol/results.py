"""A class's answers to all its questions, as CSV. A student is a number, and their text is ours."""

import csv
import io

from svmviz.core.errors import UserError
from svmviz.export.table import text_cell
from svmviz.protocol.composer import Composer
from svmviz.protocol.messages import replies, requests
from svmviz.protocol.session import Session
from svmviz.questions.polls import readable

HEADINGS = ("question", "title", "round", "student", "answer", "result", "reason")


def results_reply(request: requests.ResultsRequest) -> replies.ExportReply:
    file = io.StringIO()
    writer, students = csv.writer(file), dict[str, int]()
    writer.writerow(HEADINGS)
    for number, asked in enumerate(request.questions, 1):
        if not asked.poll:
            raise UserError(f"“{asked.title}” has no answers.")
        question = Composer.of(asked, Session()).question
        for turn, texts in enumerate(asked.poll.rounds, 1):
            for seat, answer in sorted(readable(question, texts).items()):
                right, reason = question.judge(answer)
                result = "void" if asked.void else "right" if right else "wrong"
                student = students.setdefault(seat, len(students) + 1)
                cells = (asked.title, question.written(answer), "" if asked.void else reason)
                title, written, why = map(text_cell, cells)
                writer.writerow((number, title, turn, student, written, result, why))
    return {"name": "answers.csv", "text": "\ufeff" + file.getvalue()}  # the mark is for Excel
