"""Compares each precision's top answers with fp32's: precision_agreement.py SLAKE [VQA_MED] [-- RADASK_OPTION...]

It asks the English validation questions of the data sets in those folders.
"""

import sys
from pathlib import Path

from public_questions import Question, radask_on, slake, vqa_med


def answers(questions: list[Question], options: list[str]) -> list[str]:
    best = (line["candidates"][0] for line in radask_on(questions, ["ask", "--batch"], options))
    return [candidate.get("label", candidate["answer"]).lower() for candidate in best]


def share_alike(first: list[str], second: list[str]) -> float:
    return sum(one == other for one, other in zip(first, second, strict=True)) / len(first)


def main(arguments: list[str]) -> None:
    end = arguments.index("--") if "--" in arguments else len(arguments)
    folders = (Path(name).resolve() for name in arguments[:end])
    questions = [question for read, folder in zip((slake, vqa_med), folders) for question in read(folder).values()]
    expected = [question.answer.strip().lower() for question in questions]
    exact: list[str] = []
    for precision in ("fp32", "bf16", "int8"):
        given = answers(questions, ["--precision", precision, *arguments[end + 1 :]])
        exact = exact or given
        alike, right = share_alike(given, exact), share_alike(given, expected)
        print(f"{precision}: {alike:.2%} as fp32, {right:.2%} right, of {len(questions)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
